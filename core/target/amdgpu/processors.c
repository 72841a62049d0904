#include "target/amdgpu/processors.h"

// tests/verdict/sweep.test.js holds every family against llc.
// clang-format off
const Processor AMDGPU_PROCESSORS[] = {
    {"gfx600 gfx601 gfx602", "generic tahiti pitcairn verde hainan oland",
     WAVES_OF_64, 10, 32, &(const Family){256, 4, 256, 32, 256, 16, 2, AGPRS_NONE, SGPRS_FILE_512}},
    {"gfx700 gfx701 gfx702 gfx703 gfx704 gfx705", "generic-hsa kaveri hawaii kabini mullins bonaire",
     WAVES_OF_64, 10, 64, &(const Family){256, 4, 256, 64, 512, 16, 2, AGPRS_NONE, SGPRS_FILE_512}},
    {"gfx802 gfx805", "iceland tonga tongapro",
     WAVES_OF_64, 10, 64, &(const Family){256, 4, 256, 64, 512, 16, 2, AGPRS_NONE, SGPRS_ALWAYS_96}},
    {"gfx801 gfx803 gfx810 gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c gfx9-generic",
     "carrizo fiji polaris10 polaris11 stoney",
     WAVES_OF_64, 10, 64, &(const Family){256, 4, 256, 64, 512, 16, 4, AGPRS_NONE, SGPRS_FILE_800}},
    {"gfx908", "",
     WAVES_OF_64, 10, 64, &(const Family){256, 4, 256, 64, 512, 16, 4, AGPRS_OWN_FILE, SGPRS_FILE_800}},
    {"gfx90a", "",
     WAVES_OF_64, 8, 64, &(const Family){512, 8, 256, 64, 512, 16, 4, AGPRS_SHARED_FILE, SGPRS_FILE_800}},
    {"gfx942 gfx9-4-generic", "gfx940 gfx941",
     WAVES_OF_64, 8, 64, &(const Family){512, 8, 256, 64, 512, 16, 6, AGPRS_SHARED_FILE, SGPRS_FILE_800}},
    {"gfx950", "",
     WAVES_OF_64, 8, 160, &(const Family){512, 8, 256, 160, 1280, 16, 6, AGPRS_SHARED_FILE, SGPRS_FILE_800}},
    {"gfx1010 gfx1011 gfx1012 gfx1013 gfx10-1-generic", "",
     WAVES_OF_EITHER, 20, 64, &(const Family){512, 4, 256, 128, 512, 32, 2, .has_cu_mode = true}},
    {"gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 gfx10-3-generic "
     "gfx1102 gfx1103 gfx1150 gfx1152 gfx1153 gfx1154 gfx11-generic gfx1170 gfx1171 gfx1172 gfx11-7-generic", "",
     WAVES_OF_EITHER, 16, 64, &(const Family){512, 8, 256, 128, 512, 32, 2, .has_cu_mode = true}},
    {"gfx1100 gfx1101 gfx1151 gfx1200 gfx1201 gfx12-generic", "",
     WAVES_OF_EITHER, 16, 64, &(const Family){768, 12, 256, 128, 512, 32, 2, .has_cu_mode = true}},
    {"gfx1250 gfx1251 gfx12-5-generic", "",
     WAVES_OF_32, 16, 320, &(const Family){512, 8, 1024, 320, 2048, 16, 2}},
    {"gfx1310 gfx13-generic", "",
     WAVES_OF_32, 16, 64, &(const Family){768, 12, 256, 128, 512, 32, 2}},
    {0},
};
// clang-format on
