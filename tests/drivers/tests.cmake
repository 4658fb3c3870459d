# Drivers that this machine does not have: as data, as a dress for lavapipe, and AMD's compiler.
if(NOT DEVBUF_VULKAN OR CMAKE_CROSSCOMPILING OR DEVBUF_SANITIZE)
    return()
endif()
option(DEVBUF_TEST_ALL_DRESSED "Run the whole conformance suite on the dressed devices" OFF)

add_library(devbuf_test_drivers OBJECT drivers/drivers.c)
devbuf_warnings(devbuf_test_drivers)
set_target_properties(devbuf_test_drivers PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(devbuf_test_drivers PUBLIC
    . ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(devbuf_test_drivers SYSTEM PUBLIC ${DEVBUF_VULKAN_INCLUDE_DIR})

devbuf_test_program(drivers_choices drivers/choices.c "devbuf_objects;devbuf_test_drivers")
devbuf_test(driver_choices.unit drivers_choices unit)

# ---- AMD's compiler, which tests/run unpacks: a discrete GPU and an older integrated one ----

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    set(amd ${PROJECT_SOURCE_DIR}/build/amd/usr)
    devbuf_test_program(drivers_spills drivers/spills.c devbuf_objects)
    target_compile_definitions(drivers_spills PRIVATE SPIRV_VAL="${DEVBUF_SPIRV_VAL}")
    foreach(gpu navi31 renoir)
        devbuf_test(spills.${gpu} drivers_spills vulkan AMDGPU_GPU_ID=${gpu}
            LD_LIBRARY_PATH=${amd}/lib/x86_64-linux-gnu LD_PRELOAD=libamdgpu_noop_drm_shim.so
            VK_DRIVER_FILES=${amd}/share/vulkan/icd.d/radeon_icd.json)
    endforeach()
    # The two spill alike, so the older one gets only the kernels that need most registers.
    set_property(TEST spills.renoir APPEND PROPERTY ENVIRONMENT DEVBUF_TEST_FILTER=products)
    if(DEVBUF_TEST_DRIVER) # all that this build adds is the kernels for matrix units
        set_property(TEST spills.navi31 APPEND PROPERTY ENVIRONMENT DEVBUF_TEST_FILTER=products)
    endif()
endif()

# ---- Lavapipe, dressed ----

find_library(DEVBUF_LAVAPIPE vulkan_lvp)
if(NOT DEVBUF_LAVAPIPE OR DEVBUF_TEST_DRIVER)
    return()
endif()
add_library(devbuf_dress MODULE drivers/dress.c)
devbuf_warnings(devbuf_dress)
target_compile_definitions(devbuf_dress PRIVATE LAVAPIPE="${DEVBUF_LAVAPIPE}")
target_link_libraries(devbuf_dress PRIVATE devbuf_test_drivers Threads::Threads ${CMAKE_DL_LIBS})
set(manifest ${CMAKE_CURRENT_BINARY_DIR}/dress.json)
file(GENERATE OUTPUT ${manifest} CONTENT [[{
    "file_format_version": "1.0.0",
    "ICD": {"api_version": "1.3.0", "library_path": "$<TARGET_FILE:devbuf_dress>"}
}]])

function(devbuf_dressed_test name target driver)
    devbuf_test(${name}.as_${driver} ${target} vulkan ${validation} GALLIVM_PERF=nopt
        DEVBUF_TEST_DEVICE=vulkan VK_DRIVER_FILES=${manifest} DEVBUF_TEST_DRESS=${driver})
endfunction()

devbuf_test_program(drivers_staging drivers/staging.c devbuf)
foreach(driver radv_navi31 anv_alchemist radv_renoir anv_tiger_lake anv_meteor_lake v3dv_pi_4)
    devbuf_dressed_test(staging drivers_staging ${driver})
endforeach()

# What CI has time for: native f16 with tied widths on one, and memory that is not coherent on the other.
set(radv_navi31_programs axpy casts)
set(anv_meteor_lake_programs axpy transfers)
foreach(source IN LISTS conformance_sources)
    get_filename_component(name ${source} NAME_WE)
    foreach(driver radv_navi31 anv_meteor_lake)
        if(DEVBUF_TEST_ALL_DRESSED OR name IN_LIST ${driver}_programs)
            devbuf_dressed_test(${name} test_${name} ${driver})
        endif()
    endforeach()
endforeach()

# Only a device that passes for a GPU gets boxes of full size.
devbuf_dressed_test(large_boxes test_boxes radv_navi31)
set_property(TEST large_boxes.as_radv_navi31 APPEND PROPERTY ENVIRONMENT DEVBUF_TEST_FILTER=large)
