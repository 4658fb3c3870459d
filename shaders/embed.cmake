# cmake -DSYMBOL=name -DINPUT=module.spv -DOUTPUT=module.c -P embed.cmake
# Writes a C file that defines `const uint32_t name[]` and `const size_t name_bytes`.

file(READ "${INPUT}" hex HEX)
if(hex MATCHES "^03022307")
    set(word "0x\\4\\3\\2\\1,")
elseif(hex MATCHES "^07230203")
    set(word "0x\\1\\2\\3\\4,")
else()
    message(FATAL_ERROR "${INPUT} is not SPIR-V")
endif()
string(REGEX REPLACE "(..)(..)(..)(..)" "${word}" words "${hex}")
string(REPEAT "0x........," 8 line)
string(REGEX REPLACE "(${line})" "\\1\n" words "${words}")

file(WRITE "${OUTPUT}" "/* Generated from SPIR-V by the build. */
#include <stddef.h>
#include <stdint.h>

const uint32_t ${SYMBOL}[] = {
${words}};
const size_t ${SYMBOL}_bytes = sizeof ${SYMBOL};
")
