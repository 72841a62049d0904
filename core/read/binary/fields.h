// Little-endian fields of a binary. No offset or size is trusted: what lies outside reads as empty, or as 0.
#ifndef NEXTUSE_READ_BINARY_FIELDS_H
#define NEXTUSE_READ_BINARY_FIELDS_H

#include "support/text.h"

static inline bool has_bytes(Text bytes, uint64_t offset, uint64_t size) {
  return offset <= bytes.length && size <= bytes.length - offset;
}

static inline Text bytes_at(Text bytes, uint64_t offset, uint64_t size) {
  return size && has_bytes(bytes, offset, size) ? (Text){bytes.start + offset, (uint32_t)size} : (Text){0};
}

static inline uint64_t field_at(Text bytes, uint64_t offset, uint32_t size) {
  uint64_t value = 0;
  if (has_bytes(bytes, offset, size))
    memcpy(&value, bytes.start + offset, size);
  return value;
}

static inline uint8_t u8_at(Text bytes, uint64_t offset) {
  return (uint8_t)field_at(bytes, offset, 1);
}

static inline uint16_t u16_at(Text bytes, uint64_t offset) {
  return (uint16_t)field_at(bytes, offset, 2);
}

static inline uint32_t u32_at(Text bytes, uint64_t offset) {
  return (uint32_t)field_at(bytes, offset, 4);
}

static inline uint64_t u64_at(Text bytes, uint64_t offset) {
  return field_at(bytes, offset, 8);
}

#endif
