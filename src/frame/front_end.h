// The front end: decides what a frame shows, and puts it in a packet.
#pragma once

#include "frame/ground/markings.h"
#include "frame/post/post.h"
#include "frame/quality.h"
#include "frame/view.h"

// The last frame that was made for a minimap's layer. It is drawn at once, so all views share it.
typedef struct LayerScene {
    View view;
    ARRAY(Object) objects;
    FramePacket packet;
    MinimapLayer *layer; // Whose it is.
} LayerScene;

// Zeroed is empty, but for the settings.
typedef struct FrontEnd {
    sand_Quality quality;
    sand_Look look;
    View first_view; // The one that the null handle names.
    Handles view_handles;
    ARRAY(View *) views;
    uint64_t sheet_serials;
    Post post;
    Markings markings;
    Overlay overlay;
    Sprites sprites;
    LayerScene layer_scene;
    Sorter selected;   // Of the last box selection.
    sand_Stats before; // Of the last frame, for sand_Debug.times.

    // Set while a frame is being skipped. Its packet is then blank, and needs drawing only if its layer has a
    // source.
    const sand_Skip *skip;
} FrontEnd;

sand_Status sand_front_end_create_view(FrontEnd *front, Memory *memory, sand_View *handle);
sand_Status sand_front_end_destroy_view(FrontEnd *front, Memory *memory, sand_View handle);
sand_Status sand_front_end_find_view(FrontEnd *front, sand_View handle, View **view);

// Frees every view's chunks, once their terrain has been replaced.
void sand_front_end_drop_ground(FrontEnd *front);

// For a new back end, which has none of the images that views count on from frame to frame.
void sand_front_end_forget_images(FrontEnd *front);

// Notes how a frame has ended. A stale handle is ignored.
void sand_front_end_conclude(FrontEnd *front, sand_View handle, bool succeeded);

// Fails unless the view's last frame succeeded, and was of this game.
sand_Status sand_front_end_find_drawn_view(const FrontEnd *front, const World *world, sand_View handle,
                                           const View **view);

// The packet points into the frame's view, and holds until the next is prepared. Sets the counts in `stats`.
sand_Status sand_front_end_prepare(FrontEnd *front, World *world, const sand_Frame *frame, uint32_t width,
                                   uint32_t height, FramePacket *packet, sand_Stats *stats);

// The same for the frame's minimap alone. Of the view, it changes only the minimap.
sand_Status sand_front_end_prepare_minimap(FrontEnd *front, World *world, const sand_Frame *frame, uint32_t width,
                                           uint32_t height, FramePacket *packet, sand_Stats *stats);

// Call once a packet has been drawn. Until then, the back end cannot be counted on to have its layer.
static inline void sand_front_end_delivered(FrontEnd *front, const FramePacket *packet) {
    if (packet->layer.source) {
        front->layer_scene.layer->kept = true;
    }
}

// Starts a packet with the objects and lights that the view has listed, through its lens.
sand_Status sand_describe_scene(View *view, const World *world, const sand_Look *look, const sand_Quality *quality,
                                const sand_Frame *frame, FramePacket *packet);
void sand_front_end_free(FrontEnd *front, Memory *memory);
