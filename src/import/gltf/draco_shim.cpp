#include "import/gltf/draco_shim.h"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

struct DracoMesh : draco::Mesh {};

namespace {

draco::DecoderBuffer buffer_of(const uint8_t *data, size_t size) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data), size);
    return buffer;
}

bool read_header(draco::DecoderBuffer *buffer, draco::DracoHeader *header) {
    return draco::PointCloudDecoder::DecodeHeader(buffer, header).ok() && header->version_major == 2 &&
           header->encoder_type == draco::TRIANGULAR_MESH &&
           header->encoder_method <= draco::MESH_EDGEBREAKER_ENCODING;
}

bool read_counts(draco::DecoderBuffer *buffer, const draco::DracoHeader &header, DracoCounts *counts) {
    const bool is_old = header.version_minor < 2;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        return is_old ? buffer->Decode(&counts->triangles) && buffer->Decode(&counts->points)
                      : draco::DecodeVarint(&counts->triangles, buffer) &&
                            draco::DecodeVarint(&counts->points, buffer);
    }
    uint8_t traversal = 0;
    uint8_t layers = 0;
    uint32_t new_points = 0;
    const bool read = buffer->Decode(&traversal) && (!is_old || draco::DecodeVarint(&new_points, buffer)) &&
                      draco::DecodeVarint(&counts->points, buffer) &&
                      draco::DecodeVarint(&counts->triangles, buffer) && buffer->Decode(&layers);
    counts->seamed_layers = layers;
    return read;
}

// A few bytes can declare any number of wide attributes. This is the last moment before they are allocated.
template <class Decoder> struct Bounded : Decoder {
    uint64_t needed = 0;
    uint64_t room = 0;

    bool DecodeAllAttributes() override {
        const draco::PointCloud *cloud = this->point_cloud();
        for (int i = 0; i < cloud->num_attributes() && needed <= room; i++) {
            const draco::PointAttribute *attribute = cloud->attribute(i);
            const int size = std::max(draco::DataTypeLength(attribute->data_type()), 4);
            needed += uint64_t{cloud->num_points()} * attribute->num_components() * static_cast<unsigned>(size);
        }
        return needed <= room && Decoder::DecodeAllAttributes();
    }
};

template <class Decoder> DracoResult decode_with(draco::DecoderBuffer buffer, uint64_t *room, DracoMesh *mesh) {
    Bounded<Decoder> decoder;
    decoder.room = *room;
    if (!decoder.Decode(draco::DecoderOptions(), &buffer, mesh).ok()) {
        return decoder.needed > *room ? DRACO_TOO_LARGE : DRACO_DAMAGED;
    }
    *room -= decoder.needed;
    return DRACO_DECODED;
}

template <class Value>
bool read_values(DracoMesh *mesh, uint32_t id, uint32_t width, bool normalized, Value *values) {
    const int index = mesh->GetAttributeIdByUniqueId(id);
    draco::PointAttribute *attribute = index < 0 ? nullptr : mesh->attribute(index);
    // glTF has no booleans, and Draco would load any byte as one.
    if (!attribute || attribute->num_components() < width || attribute->data_type() == draco::DT_BOOL) {
        return false;
    }
    attribute->set_normalized(normalized);
    bool read = attribute->is_mapping_identity() || attribute->indices_map_size() >= mesh->num_points();
    for (draco::PointIndex point(0); read && point < mesh->num_points(); ++point, values += width) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        read =
            value.value() < attribute->size() && attribute->ConvertValue(value, static_cast<int8_t>(width), values);
    }
    return read;
}

} // namespace

bool sand_draco_peek(const uint8_t *data, size_t size, DracoCounts *counts) try {
    draco::DecoderBuffer buffer = buffer_of(data, size);
    draco::DracoHeader header;
    draco::GeometryMetadata metadata;
    *counts = {};
    return read_header(&buffer, &header) &&
           (!(header.flags & METADATA_FLAG_MASK) ||
            draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) &&
           read_counts(&buffer, header, counts);
} catch (const std::exception &) {
    return false;
}

DracoResult sand_draco_decode(const uint8_t *data, size_t size, uint64_t *room, DracoMesh **mesh) try {
    draco::DecoderBuffer start = buffer_of(data, size);
    draco::DracoHeader header;
    *mesh = nullptr;
    if (!read_header(&start, &header)) {
        return DRACO_DAMAGED;
    }
    *mesh = new DracoMesh;
    return header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
               ? decode_with<draco::MeshSequentialDecoder>(buffer_of(data, size), room, *mesh)
               : decode_with<draco::MeshEdgebreakerDecoder>(buffer_of(data, size), room, *mesh);
} catch (const std::bad_alloc &) {
    return DRACO_OUT_OF_MEMORY;
} catch (const std::exception &) {
    return DRACO_DAMAGED;
}

void sand_draco_free(DracoMesh *mesh) {
    delete mesh;
}

uint32_t sand_draco_point_count(const DracoMesh *mesh) {
    return mesh->num_points();
}

bool sand_draco_indices(const DracoMesh *mesh, uint32_t count, uint32_t *indices) {
    if (count / 3 != mesh->num_faces()) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = mesh->face(draco::FaceIndex(i / 3))[i % 3].value();
    }
    return true;
}

bool sand_draco_floats(DracoMesh *mesh, uint32_t id, uint32_t width, bool normalized, float *values) {
    return read_values(mesh, id, width, normalized, values);
}

bool sand_draco_wholes(DracoMesh *mesh, uint32_t id, uint32_t width, uint32_t *values) {
    return read_values(mesh, id, width, false, values);
}
