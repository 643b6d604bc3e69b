// What the shaders of the compute rasteriser share: see gpu/fine.h. The including shader first defines FIRST_TABLE,
// the number of textures that it reads.
#include "gpu/shaders/interface.h"

layout(set = 0, binding = FIRST_TABLE, std430) readonly buffer Batches {
    FineBatch batches[];
};

layout(set = 0, binding = FIRST_TABLE + 1, std430) readonly buffer Entries {
    int entries[];
};

layout(set = 2, binding = 0, std140) uniform Pass {
    FineConstants pass;
};

struct Numbered {
    FineBatch batch;
    int instance, triangle;
};

Numbered find_numbered(int number) {
    int low = pass.batches_numbers.x;
    for (int high = pass.batches_numbers.y; high - low > 1;) {
        int middle = (low + high) / 2;
        if (batches[middle].number_triangles_entry.x <= number) {
            low = middle;
        } else {
            high = middle;
        }
    }
    FineBatch batch = batches[low];
    ivec4 firsts = batch.number_triangles_entry;
    int copy = int(uint(number - firsts.x) / uint(firsts.z));
    return Numbered(batch, entries[firsts.w + copy], firsts.y + number - firsts.x - copy * firsts.z);
}
