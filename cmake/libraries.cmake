# The C libraries, compiled from source because the WebAssembly needs them too.
include(FetchContent)
include(${CMAKE_CURRENT_LIST_DIR}/archives.cmake)

if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

macro(fetch_library package version hash url)
  find_archive(${package} ${version} ${hash} ${url} archive ${ARGN})
  file(SHA256 "${archive}" checked_hash)
  # A subdirectory that does not exist keeps the library's own CMakeLists.txt from running.
  FetchContent_Declare(${package} URL "${archive}" URL_HASH SHA256=${checked_hash} SOURCE_SUBDIR unused)
  FetchContent_MakeAvailable(${package})
endmacro()

fetch_library(libyaml 0.2.5 fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e
              https://github.com/yaml/libyaml/archive/refs/tags/0.2.5.tar.gz)
fetch_library(cjson 1.7.15 5308fd4bd90cef7aa060558514de6a1a4a0819974a26e6ed13973c5f624c24b2
              https://github.com/DaveGamble/cJSON/archive/refs/tags/v1.7.15.tar.gz)
fetch_library(libmpack 1.0.5 4ce91395d81ccea97d3ad4cb962f8540d166e59d3e2ddce8a22979b49f108956
              https://github.com/libmpack/libmpack/archive/refs/tags/1.0.5.tar.gz)
fetch_library(libzstd 1.5.5 98e9c3d949d1b924e28e01eccb7deed865eefebf25c2f21c702e5cd5b63b85e1
              https://github.com/facebook/zstd/archive/v1.5.5.tar.gz
              1.5.4+dfsg2 8cf4bbb65e77ec348d052c8d6230eba66d435bddf64c8b5be2fcb16880c19953)
fetch_library(lz4 1.9.4 0b0e3aa07c8c063ddf40b082bdf7e37a1562bda40a0ff5272957f3e987e0e54b
              https://github.com/lz4/lz4/archive/refs/tags/v1.9.4.tar.gz)

set(yaml_sources api.c reader.c scanner.c parser.c)
list(TRANSFORM yaml_sources PREPEND "${libyaml_SOURCE_DIR}/src/")

add_library(libraries STATIC ${yaml_sources} "${cjson_SOURCE_DIR}/cJSON.c"
                             "${libmpack_SOURCE_DIR}/src/core.c" "${libmpack_SOURCE_DIR}/src/conv.c")
target_include_directories(libraries SYSTEM PUBLIC "${libyaml_SOURCE_DIR}/include" "${cjson_SOURCE_DIR}"
                                                   "${libmpack_SOURCE_DIR}/src")
target_compile_definitions(libraries PRIVATE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5
                                             YAML_VERSION_STRING="0.2.5")
target_compile_options(libraries PRIVATE -w)
target_link_libraries(libraries PUBLIC m)

# Only the WebAssembly's host unpacks binaries.
if(EMSCRIPTEN)
  set(zstd_sources common/entropy_common.c common/error_private.c common/fse_decompress.c common/xxhash.c
                   common/zstd_common.c decompress/huf_decompress.c decompress/zstd_ddict.c
                   decompress/zstd_decompress.c decompress/zstd_decompress_block.c)
  list(TRANSFORM zstd_sources PREPEND "${libzstd_SOURCE_DIR}/lib/")
  add_library(decompressors STATIC ${zstd_sources} "${lz4_SOURCE_DIR}/lib/lz4.c")
  target_include_directories(decompressors SYSTEM PUBLIC "${libzstd_SOURCE_DIR}/lib" "${lz4_SOURCE_DIR}/lib")
  # One decoder of each kind, where zstd has several, halves its size.
  target_compile_definitions(decompressors PRIVATE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
                                                   ZSTD_STRIP_ERROR_STRINGS)
  target_compile_options(decompressors PRIVATE -w)
endif()
