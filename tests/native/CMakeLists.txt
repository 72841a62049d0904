set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

add_executable(nextuse-native driver.c files.c)
target_link_libraries(nextuse-native PRIVATE core)
