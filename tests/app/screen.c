#include "app/screen.h"

#include <stdlib.h>

enum { PATIENCE_MILLISECONDS = 60000 };

Display *open_display(void) {
    if (!SDL_getenv("DISPLAY")) {
        print_message("skipped: there is no DISPLAY; run the tests under xvfb-run\n");
        skip();
    }
    Display *display = xcb_connect(NULL, NULL);
    assert_false(xcb_connection_has_error(display));
    return display;
}

SDL_Surface *capture(Display *display, Window window, int width, int height) {
    const xcb_get_image_cookie_t request =
        xcb_get_image(display, XCB_IMAGE_FORMAT_Z_PIXMAP, window, 0, 0, (uint16_t)width, (uint16_t)height, ~0u);
    xcb_get_image_reply_t *image = xcb_get_image_reply(display, request, NULL);
    if (!image) {
        return NULL;
    }
    SDL_Surface *borrowed =
        SDL_CreateSurfaceFrom(width, height, image->depth == 16 ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_XRGB8888,
                              xcb_get_image_data(image), xcb_get_image_data_length(image) / height);
    SDL_Surface *picture = SDL_ConvertSurface(borrowed, SDL_PIXELFORMAT_RGBA32);
    SDL_DestroySurface(borrowed);
    free(image);
    return picture;
}

void wait_a_little(uint64_t started_at) {
    assert_true(SDL_GetTicks() - started_at < PATIENCE_MILLISECONDS);
    SDL_Delay(10);
}

// Searches the tree, since a window manager puts a frame round each window.
// NOLINTNEXTLINE(misc-no-recursion)
static Window find_window(Display *display, Window from, const char *title) {
    xcb_get_property_reply_t *name = xcb_get_property_reply(
        display, xcb_get_property(display, 0, from, XCB_ATOM_WM_NAME, XCB_ATOM_ANY, 0, 64), NULL);
    const bool named = name && (size_t)xcb_get_property_value_length(name) == strlen(title) &&
                       memcmp(xcb_get_property_value(name), title, strlen(title)) == 0;
    free(name);
    Window found = named ? from : XCB_NONE;
    xcb_query_tree_reply_t *tree = xcb_query_tree_reply(display, xcb_query_tree(display, from), NULL);
    for (int i = 0; tree && !found && i < tree->children_len; i++) {
        found = find_window(display, xcb_query_tree_children(tree)[i], title);
    }
    free(tree);
    return found;
}

Window find_titled(Display *display, const char *title) {
    return find_window(display, xcb_setup_roots_iterator(xcb_get_setup(display)).data->root, title);
}

static xcb_atom_t atom_named(Display *display, const char *name) {
    xcb_intern_atom_reply_t *reply =
        xcb_intern_atom_reply(display, xcb_intern_atom(display, false, (uint16_t)strlen(name), name), NULL);
    const xcb_atom_t atom = reply ? reply->atom : XCB_NONE;
    free(reply);
    return atom;
}

void press_close_button(Display *display, Window window) {
    const xcb_client_message_event_t event = {.response_type = XCB_CLIENT_MESSAGE,
                                              .format = 32,
                                              .window = window,
                                              .type = atom_named(display, "WM_PROTOCOLS"),
                                              .data.data32 = {atom_named(display, "WM_DELETE_WINDOW")}};
    xcb_send_event(display, false, window, XCB_EVENT_MASK_NO_EVENT, (const char *)&event);
    xcb_flush(display);
}
