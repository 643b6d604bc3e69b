#include "draco_writer.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

size_t write_draco(const float (*corners)[5], uint32_t triangle_count, bool sequential,
                   uint8_t stream[MAX_DRACO_BYTES]) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(static_cast<int>(triangle_count));
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int uvs = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
    for (draco::FaceIndex face(0); face < triangle_count; ++face, corners += 3) {
        builder.SetAttributeValuesForFace(positions, face, corners[0], corners[1], corners[2]);
        builder.SetAttributeValuesForFace(uvs, face, corners[0] + 3, corners[1] + 3, corners[2] + 3);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(sequential ? draco::MESH_SEQUENTIAL_ENCODING : draco::MESH_EDGEBREAKER_ENCODING);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 20);
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok() || buffer.size() > MAX_DRACO_BYTES) {
        return 0;
    }
    std::copy_n(buffer.data(), buffer.size(), stream);
    return buffer.size();
}
