// Buffers and their views, each read or decoded when it is first used.
#include "import/files.h"
#include "import/gltf/meshopt.h"
#include "import/uri.h"

static sand_Status load_buffer(Document *document, const json_t *json, uint32_t index) {
    const char *uri = NULL;
    uint32_t length;
    TRY(sand_field_string(json, "uri", &uri));
    TRY(sand_field_required_whole(json, "byteLength", &length));
    Bytes bytes = index == 0 ? document->binary_chunk : (Bytes){0};
    if (uri) {
        TRY(sand_read_uri(document->importer, &document->finder, uri, &bytes));
    }
    VALID(bytes.data, "it has neither a URI nor a GLB chunk");
    VALID(bytes.size >= length, "%s is cut short: it has %zu of its %u bytes", uri_label(uri), bytes.size, length);
    document->buffers[index] = (Bytes){bytes.data, length};
    return SAND_OK;
}

// A view names its bytes as its meshopt extension does.
static sand_Status find_bytes(Document *document, const json_t *json, Bytes *bytes) {
    uint32_t index;
    uint32_t length;
    uint32_t offset = 0;
    TRY(sand_field_required_whole(json, "buffer", &index));
    TRY(sand_field_required_whole(json, "byteLength", &length));
    TRY(sand_field_whole(json, "byteOffset", &offset));

    const json_t *buffer_json;
    TRY(sand_gltf_item(document, LIST_BUFFERS, index, &buffer_json));
    if (!document->buffers[index].data) {
        TRY_IN(load_buffer(document, buffer_json, index), "buffer %u", index);
    }
    const Bytes buffer = document->buffers[index];
    VALID(bytes_hold(buffer, offset, length), "it runs past the end of buffer %u", index);
    *bytes = (Bytes){buffer.data + offset, length};
    return SAND_OK;
}

// The buffer that a compressed view names for itself is a fallback, and often has no data.
static sand_Status read_buffer_view(Document *document, const json_t *json, Bytes *decoded, BufferView *view) {
    const json_t *extension = NULL;
    view->stride = 0;
    TRY(sand_field_whole(json, "byteStride", &view->stride));
    TRY(sand_gltf_meshopt_extension(json, &extension));
    if (!extension) {
        return find_bytes(document, json, &view->bytes);
    }
    if (!decoded->data) {
        Bytes source;
        TRY_IN(find_bytes(document, extension, &source), "%s", "meshopt");
        TRY_IN(sand_gltf_decode_meshopt(document, extension, source, decoded), "%s", "meshopt");
    }
    view->bytes = *decoded;
    return SAND_OK;
}

sand_Status sand_gltf_buffer_view(Document *document, uint32_t index, BufferView *view) {
    const json_t *json;
    TRY(sand_gltf_item(document, LIST_BUFFER_VIEWS, index, &json));
    TRY_IN(read_buffer_view(document, json, &document->decoded_views[index], view), "buffer view %u", index);
    return SAND_OK;
}
