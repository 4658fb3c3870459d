# Compiler settings for everything in this project. None of them reaches a parent project.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
# Strict mode would hide POSIX; -Wpedantic still keeps the language to C11.
set(CMAKE_C_EXTENSIONS ON)

if(DEVBUF_SANITIZE)
    add_compile_options(
        -fsanitize=${DEVBUF_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${DEVBUF_SANITIZE})
endif()
if(DEVBUF_COVERAGE)
    add_link_options(--coverage)
endif()

function(devbuf_warnings target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wundef -Wvla
        $<$<BOOL:${DEVBUF_WERROR}>:-Werror>)
endfunction()

# For each target whose objects end up in the library.
function(devbuf_library_settings target)
    devbuf_warnings(${target})
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    # A multiply and an add that the compiler fused unasked would round differently between CPUs.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-semantic-interposition)
    if(DEVBUF_COVERAGE)
        target_compile_options(${target} PRIVATE --coverage)
    endif()
endfunction()
