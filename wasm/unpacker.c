// zstd and LZ4, as a module of its own. api/binaries/unpacker.js says why, and is the other side.
// Each gives the size of what it unpacked, which is not `room` when the bytes are damaged.
#include <lz4.h>
#include <zstd.h>

#define EXPORT(name) __attribute__((used, export_name(name)))

// Other bytes may follow the frame.
EXPORT("zstd") size_t unpack_zstd(const char *packed, size_t size, char *out, size_t room) {
  size_t frame_size = ZSTD_findFrameCompressedSize(packed, size);
  return ZSTD_isError(frame_size) ? frame_size : ZSTD_decompress(out, room, packed, frame_size);
}

EXPORT("lz4") int unpack_lz4(const char *packed, int size, char *out, int room) {
  return LZ4_decompress_safe(packed, out, size, room);
}
