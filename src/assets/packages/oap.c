#include "assets/packages/oap.h"

#define MAGIC 0x0150414fu // "OAP", 1

void sand_code_oap_header(Coder *coder, OapHeader *header) {
    const uint8_t *input = coder->input.data;
    uint32_t magic = MAGIC;
    sand_code_u32(coder, &magic);
    EXPECT(coder, magic == MAGIC, "it is not an Open Asset Package");
    sand_code_u16(coder, &header->major);
    sand_code_u16(coder, &header->minor);
    if (sand_coding(coder) && header->major != OAP_MAJOR) {
        coder->status = FAIL(SAND_ERROR_UNSUPPORTED, "it is of version %u.%u, and only version %d can be read",
                             header->major, header->minor, OAP_MAJOR);
    }
    sand_code_u32(coder, &header->flags);
    sand_code_u32(coder, &header->count);
    sand_code_u64(coder, &header->index_offset);
    sand_code_u64(coder, &header->index_size);
    sand_code_u64(coder, &header->strings_offset);
    sand_code_u64(coder, &header->strings_size);
    sand_code_u64(coder, &header->manifest_offset);
    sand_code_u32(coder, &header->manifest_size);
    if (!sand_coding(coder)) {
        return;
    }
    const uint32_t crc = sand_crc(sand_reading(coder) ? input : coder->output->items, OAP_HEADER_BYTES - 4);
    uint32_t stored = crc;
    sand_code_u32(coder, &stored);
    EXPECT(coder, stored == crc, "its header does not match its CRC");
}

void sand_code_oap_entry(Coder *coder, OapEntry *entry) {
    sand_code_bytes(coder, entry->guid.bytes, sizeof entry->guid.bytes);
    sand_code_u64(coder, &entry->offset);
    sand_code_u64(coder, &entry->stored_size);
    sand_code_u64(coder, &entry->size);
    sand_code_u32(coder, &entry->crc);
    sand_code_u8(coder, &entry->codec);
    sand_code_u8(coder, &entry->type);
    sand_code_u8(coder, &entry->cipher);
    sand_code_u8(coder, &entry->flags);
    sand_code_u32(coder, &entry->name_offset);
    sand_code_u16(coder, &entry->name_length);
    sand_code_u16(coder, &entry->link_count);
    sand_code_u64(coder, &entry->links_offset);
}
