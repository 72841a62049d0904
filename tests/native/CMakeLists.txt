set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

add_executable(nextuse-native driver.c files.c)
target_link_libraries(nextuse-native PRIVATE core)

add_executable(nextuse-plain-closest plain_closest.c files.c)
target_include_directories(nextuse-plain-closest PRIVATE "${PROJECT_SOURCE_DIR}/core")
target_link_libraries(nextuse-plain-closest PRIVATE core)

if(NEXTUSE_CHECKS STREQUAL "fuzz")
  add_executable(nextuse-fuzz fuzz.c)
  target_include_directories(nextuse-fuzz PRIVATE "${PROJECT_SOURCE_DIR}/core")
  target_link_libraries(nextuse-fuzz PRIVATE core)
  target_link_options(nextuse-fuzz PRIVATE -fsanitize=fuzzer)
elseif(NOT APPLE)
  # Apple's linker has no --wrap.
  add_executable(nextuse-starve starve.c files.c)
  target_link_libraries(nextuse-starve PRIVATE core)
  target_link_options(nextuse-starve PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=free)
endif()
