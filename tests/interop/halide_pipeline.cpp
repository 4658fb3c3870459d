// Compiles the pipeline that halide.c runs, with Halide's runtime, to the object file named.
#include <Halide.h>

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    Halide::ImageParam input(Halide::BFloat(16), 2);
    Halide::Var x, y;
    Halide::Func output;
    output(x, y) = Halide::cast<float>(input(x, y)) + Halide::cast<float>(input(x + 1, y)) +
                   100 * x + 1000 * y;
    output.compile_to_object(argv[1], {input}, "sum_neighbours", Halide::get_host_target());
}
