// An editor that owns its window, its GPU device and its frame. Sandtable records three pictures into that frame: a
// viewport, a close-up and a minimap. A click in the viewport builds a tower.
#include "island.h"

#include <SDL3/SDL.h>

enum { GAP = 8 };

typedef struct Editor {
    SDL_Window *window;
    SDL_GPUDevice *device;
    Island island;
    sand_View close_up;
    sand_Area viewport;       // In the window's pixels, as last drawn.
    sand_Placement placement; // The tower under the cursor.
    bool placing;
} Editor;

// Sandtable and SDL share one error message, so their calls mix freely.
static bool open_editor(Editor *editor) {
    if (!SDL_Init(SDL_INIT_VIDEO)) {
        return false;
    }
    editor->window = SDL_CreateWindow("Editor", 1120, 560, SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    editor->device = editor->window ? SDL_CreateGPUDevice(sand_shader_formats(), false, NULL) : NULL;
    sand_RendererDesc desc = sand_default_renderer();
    desc.gpu_device = editor->device;
    sand_Renderer **renderer = &editor->island.renderer;
    return editor->device && SDL_SetWindowMinimumSize(editor->window, 320, 160) &&
           SDL_ClaimWindowForGPUDevice(editor->device, editor->window) && !sand_create_renderer(&desc, renderer) &&
           !sand_create_view(*renderer, &editor->close_up) && island_create(&editor->island);
}

static sand_GpuTarget target_in(sand_GpuTarget screen, sand_Area area) {
    sand_GpuTarget target = sand_default_gpu_target(screen.commands, screen.texture, area.width, area.height);
    target.x = area.x;
    target.y = area.y;
    return target;
}

static bool draw_panes(Editor *editor, sand_GpuTarget screen) {
    sand_Renderer *renderer = editor->island.renderer;
    const uint32_t side = SDL_min((screen.height - 3 * GAP) / 2, screen.width / 3);
    editor->viewport = (sand_Area){side + 2 * GAP, GAP, screen.width - side - 3 * GAP, screen.height - 2 * GAP};
    const sand_GpuTarget viewport = target_in(screen, editor->viewport);
    const sand_GpuTarget upper = target_in(screen, (sand_Area){GAP, GAP, side, side});
    const sand_GpuTarget lower = target_in(screen, (sand_Area){GAP, side + 2 * GAP, side, side});

    sand_Frame frame = sand_default_frame();
    frame.viewer = SAND_SPECTATOR;
    sand_Frame close_up = frame;
    frame.camera.eye = (sand_Vec3){0, 66, 54};
    frame.camera.target = (sand_Vec3){0, 0, 6};
    frame.overlay.placements = &editor->placement;
    frame.overlay.placement_count = editor->placing;

    const sand_Vec3 tank = editor->island.tanks[0].position;
    close_up.view = editor->close_up; // A view carries one picture's history, so each camera has its own.
    close_up.camera.target = tank;
    close_up.camera.eye = (sand_Vec3){tank.x + 5, tank.y + 6, tank.z + 6};
    return !sand_render_gpu(renderer, &frame, &viewport) && !sand_render_gpu(renderer, &close_up, &upper) &&
           !sand_render_minimap_gpu(renderer, &frame, &lower);
}

static bool draw(Editor *editor) {
    sand_GpuTarget screen = {.commands = SDL_AcquireGPUCommandBuffer(editor->device)};
    if (!screen.commands) {
        return false;
    }
    bool drawn = SDL_WaitAndAcquireGPUSwapchainTexture(screen.commands, editor->window, &screen.texture,
                                                       &screen.width, &screen.height);
    if (drawn && screen.texture) { // A minimised window has none.
        // The editor's own passes go before or after Sandtable's, which keep all that lies outside their targets.
        const SDL_GPUColorTargetInfo panels = {
            .texture = screen.texture, .clear_color = {0.2f, 0.21f, 0.24f, 1}, .load_op = SDL_GPU_LOADOP_CLEAR};
        SDL_EndGPURenderPass(SDL_BeginGPURenderPass(screen.commands, &panels, 1, NULL));
        drawn = draw_panes(editor, screen);
    }
    return SDL_SubmitGPUCommandBuffer(screen.commands) && drawn; // Even after a failure: never cancel it.
}

// Picks count pixels from the corner of the viewport, not of the window.
static void point_at(Editor *editor, float x, float y) {
    const sand_Vec2 pixel = sand_window_to_pixels(editor->window, x, y);
    const sand_PickDesc desc =
        sand_default_pick(pixel.x - (float)editor->viewport.x, pixel.y - (float)editor->viewport.y);
    sand_Pick pick;
    editor->placing = desc.pixel.x >= 0 && !sand_pick(editor->island.renderer, &desc, &pick) && pick.found_ground;
    editor->placement = sand_default_placement();
    editor->placement.mesh = editor->island.tower;
    editor->placement.player = 0;
    editor->placement.columns = editor->placement.rows = 7;
    editor->placement.position = editor->placing ? pick.ground : editor->placement.position;
}

static bool build_tower(const Editor *editor) {
    sand_Object tower = sand_object_at(editor->island.tower, editor->placement.position, 0);
    tower.kind = SAND_KIND_BUILDING;
    tower.player = 0;
    return !sand_add_scenery(editor->island.renderer, &tower, &(sand_Scenery){0});
}

static bool run(Editor *editor) {
    bool going = true;
    while (going) {
        for (SDL_Event event; going && SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) {
                return true;
            }
            if (event.type == SDL_EVENT_MOUSE_MOTION) {
                point_at(editor, event.motion.x, event.motion.y);
            } else if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN && editor->placing) {
                going = build_tower(editor);
            }
        }
        going = going && island_submit(&editor->island, (double)SDL_GetTicks() / 1000) && draw(editor);
    }
    return false;
}

int main(void) {
    static Editor editor;
    const bool closed = open_editor(&editor) && run(&editor);
    if (!closed) {
        SDL_Log("%s", SDL_GetError());
    }
    sand_destroy_renderer(editor.island.renderer); // Before the device that it borrows.
    SDL_DestroyGPUDevice(editor.device);
    SDL_Quit();
    return closed ? 0 : 1;
}
