# libyaml and cJSON, compiled from source because the WebAssembly needs them too.
include(FetchContent)
include(${CMAKE_CURRENT_LIST_DIR}/archives.cmake)

if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

macro(fetch_library package version hash url)
  find_archive(${package} ${version} ${hash} ${url} archive)
  # A subdirectory that does not exist keeps the library's own CMakeLists.txt from running.
  FetchContent_Declare(${package} URL "${archive}" URL_HASH SHA256=${hash} SOURCE_SUBDIR unused)
  FetchContent_MakeAvailable(${package})
endmacro()

fetch_library(libyaml 0.2.5 fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e
              https://github.com/yaml/libyaml/archive/refs/tags/0.2.5.tar.gz)
fetch_library(cjson 1.7.15 5308fd4bd90cef7aa060558514de6a1a4a0819974a26e6ed13973c5f624c24b2
              https://github.com/DaveGamble/cJSON/archive/refs/tags/v1.7.15.tar.gz)

set(yaml_sources api.c reader.c scanner.c parser.c)
list(TRANSFORM yaml_sources PREPEND "${libyaml_SOURCE_DIR}/src/")

add_library(libraries STATIC ${yaml_sources} "${cjson_SOURCE_DIR}/cJSON.c")
target_include_directories(libraries SYSTEM PUBLIC "${libyaml_SOURCE_DIR}/include" "${cjson_SOURCE_DIR}")
target_compile_definitions(libraries PRIVATE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5
                                             YAML_VERSION_STRING="0.2.5")
target_compile_options(libraries PRIVATE -w)
target_link_libraries(libraries PUBLIC m)
