// A still image counts as an animation of one frame, and only the first frame is read.
#include "import/image.h"

#include <webp/decode.h>
#include <webp/demux.h>

// The demuxer has checked that the frame lies within the canvas.
static sand_Status read_frame(const WebPIterator *frame, const Image *image) {
    const size_t pitch = 4 * (size_t)image->width;
    const size_t size = pitch * image->height;
    const size_t corner = (size_t)frame->y_offset * pitch + 4 * (size_t)frame->x_offset;
    if ((uint32_t)frame->width < image->width || (uint32_t)frame->height < image->height) {
        memset(image->pixels, 0, size);
    }
    VALID(WebPDecodeRGBAInto(frame->fragment.bytes, frame->fragment.size, image->pixels + corner, size - corner,
                             (int)pitch),
          "bad WebP: its pixels cannot be decoded");
    return SAND_OK;
}

static sand_Status read_first_frame(const WebPDemuxer *demuxer, const Image *image) {
    WebPIterator frame;
    VALID(WebPDemuxGetFrame(demuxer, 1, &frame), "bad WebP: it has no frame");
    const sand_Status status = read_frame(&frame, image);
    WebPDemuxReleaseIterator(&frame);
    return status;
}

sand_Status sand_read_webp(Bytes file, Image *image) {
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){file.data, file.size});
    VALID(demuxer, "bad WebP: it is broken or cut short");
    image->width = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH);
    image->height = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT);
    const sand_Status status = image->pixels ? read_first_frame(demuxer, image) : SAND_OK;
    WebPDemuxDelete(demuxer);
    return status;
}
