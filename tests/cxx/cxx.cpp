/* What devbuf.hpp does when it runs. A test that leaves a buffer alive fails, as everywhere. */
#include <devbuf/devbuf.hpp>

#include <array>
#include <numeric>

#ifdef HAS_SHADER
#include "scale_spirv.h"
#endif

extern "C" {
#include "support/devices.h"
}

using devbuf::any_buffer;
using devbuf::buffer;
using devbuf::call;
using devbuf::dims;
using floats = buffer<float>;

template <class T> static bool holds(const buffer<T> &b, const std::vector<T> &expected) {
    return b.to_vector() == expected;
}

template <class Body> static bool throws(devbuf_status_t status, const char *phrase, Body body) {
    try {
        body();
    } catch (const devbuf::error &error) {
        if (error.status() == status && strstr(error.what(), phrase))
            return true;
        print_error("%s: %s\n", devbuf_status_name(error.status()), error.what());
    }
    return false;
}

#define assert_that(...) assert_true((__VA_ARGS__))
#define assert_throws(status, phrase, ...)                                                         \
    assert_true(throws(DEVBUF_ERR_##status, phrase, [&] { (void)(__VA_ARGS__); }))

static uint64_t live_buffers() {
    return stats_of(test_device()).live_allocations;
}

static floats matrix() {
    return floats::from(test_device(), {2, 3}, {3, 1, 2, 6, 5, 4});
}

/* ---- Handles ---- */

TEST(a_handle_is_released_once_by_its_last_owner) {
    const uint64_t before = live_buffers();
    {
        floats first = matrix();
        const devbuf_t *c_handle = first.get();
        std::vector<any_buffer> kept;
        kept.push_back(std::move(first));
        kept.resize(100);
        assert_ptr_equal(kept[0].get(), c_handle);
        assert_int_equal(live_buffers(), before + 1);
        kept[0] = matrix();
        assert_int_equal(live_buffers(), before + 1);
    }
    assert_int_equal(live_buffers(), before);
}

TEST(a_handle_goes_to_c_and_comes_back) {
    devbuf_t *c_handle = matrix().release();
    assert_int_equal(devbuf_len(c_handle), 6);
    const floats back = any_buffer(c_handle);
    assert_ptr_equal(back.get(), c_handle);
}

TEST(a_buffer_outlives_the_handle_of_its_device) {
    const auto b = floats::full(devbuf::open_device(test_selector()), 2, 7);
    assert_that(holds(b, {7, 7}));
    assert_throws(INVALID_ARGUMENT, "abacus", devbuf::open_device("abacus"));
}

/* NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move) */
TEST(a_handle_that_was_moved_from_is_empty_and_refused) {
    floats gone = matrix();
    const floats a = std::move(gone);
    assert_that(!gone && gone.size() == 0 && gone.shape() == dims{});
    assert_throws(INVALID_ARGUMENT, "moved from", gone.to_vector());
    assert_throws(INVALID_ARGUMENT, "moved from", gone.map_read());
    assert_throws(INVALID_ARGUMENT, "moved from", devbuf::eval("x", {{"x", gone}}));
    assert_throws(INVALID_ARGUMENT, "moved from", call<devbuf_concat>({a, gone}, 0));
    /* To C this would be a sort without values. */
    const auto places = buffer<int64_t>::uninitialized(test_device(), {2, 3});
    assert_throws(INVALID_ARGUMENT, "moved from",
                  call<devbuf_sort_into>(gone, places, a, 1, false));
}

TEST(a_dynamic_buffer_becomes_typed_only_as_what_it_is) {
    any_buffer any = matrix();
    assert_throws(TYPE_MISMATCH, "are f32, not i32", buffer<int32_t>(std::move(any)));
    assert_that(holds(any.cast<int32_t>(), {3, 1, 2, 6, 5, 4}));
    const floats typed = std::move(any);
    assert_that(!any && typed.at({1, 0}) == 6);
}
/* NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move) */

TEST(a_type_that_c_has_changed_is_noticed) {
    floats b = matrix();
    call<devbuf_move>(b, devbuf_host(), DEVBUF_U8);
    assert_throws(TYPE_MISMATCH, "u8", b.to_vector());
    assert_throws(TYPE_MISMATCH, "u8", b.map_write());
}

TEST(out_replaces_a_handle_only_after_a_call_has_succeeded) {
    floats b = matrix();
    devbuf::check(devbuf_select(b.get(), 0, 1, devbuf::out(b)));
    assert_throws(OUT_OF_RANGE, "devbuf_select",
                  devbuf::check(devbuf_select(b.get(), 0, 3, devbuf::out(b))));
    assert_that(holds(b, {6, 5, 4}));
}

/* ---- Elements ---- */

template <class T> static void round_trip(const char *name) {
    const T one = devbuf::scalar(1).as<T>();
    auto b = buffer<T>::full(test_device(), 2, 0);
    b.write({one, b.at(1)});
    assert_string_equal(devbuf_type_name(b.type()), name);
    assert_int_equal(devbuf_type_size(b.type()), sizeof(T));
    const std::vector<T> values = b.to_vector();
    assert_that(devbuf::scalar(T{values[0]}).as<double>() == 1);
    assert_that(devbuf::scalar(T{values[1]}).as<double>() == 0);
}

TEST(every_element_type_has_a_cxx_type) {
    round_trip<bool>("bool");
    round_trip<uint8_t>("u8"), round_trip<int8_t>("i8");
    round_trip<uint16_t>("u16"), round_trip<int16_t>("i16");
    round_trip<uint32_t>("u32"), round_trip<int32_t>("i32");
    round_trip<unsigned long long>("u64"), round_trip<long long>("i64");
    round_trip<devbuf_f8_e4m3_t>("f8_e4m3"), round_trip<devbuf_f8_e5m2_t>("f8_e5m2");
    round_trip<devbuf_f16_t>("f16"), round_trip<devbuf_bf16_t>("bf16");
    round_trip<float>("f32"), round_trip<double>("f64");
    round_trip<std::complex<float>>("c64"), round_trip<std::complex<double>>("c128");
}

TEST(integers_of_64_bits_arrive_exactly) {
    const int64_t odd = (int64_t{1} << 53) + 1;
    auto b = buffer<uint64_t>::full(test_device(), 3, UINT64_MAX);
    b.set(1, odd);
    call<devbuf_set>(b, {2}, UINT64_MAX - 1);
    assert_that(holds<uint64_t>(b, {UINT64_MAX, odd, UINT64_MAX - 1}));
    assert_that(call<devbuf_get>(b, {1}).as<int64_t>() == odd);
    const bool computes = devbuf_device_computes(test_device(), DEVBUF_I64);
    const auto zero = buffer<int64_t>::full(computes ? test_device() : devbuf_host(), 1, 0);
    assert_that(holds<int64_t>(devbuf::eval("x + n", {{"x", zero}, {"n", odd}}), {odd}));
}

TEST(a_number_that_does_not_fit_is_refused_and_not_narrowed) {
    auto b = buffer<uint8_t>::full(test_device(), 1, 9);
    assert_throws(NOT_REPRESENTABLE, "300", b.fill(300));
    assert_throws(NOT_REPRESENTABLE, "-1", b.set(0, -1));
    assert_throws(NOT_REPRESENTABLE, "2.5", buffer<int>::full(test_device(), 1, 2.5));
    assert_that(b.at(0) == 9);
}

TEST(elements_come_from_and_go_to_any_dense_container) {
    const float plain[] = {1, 2};
    std::array<float, 2> array{};
    floats b = floats::from(test_device(), plain);
    b.read(array);
    assert_that(array[0] == 1 && array[1] == 2);
    b.write(std::vector<float>{3, 4});
    b.read({array.data(), 2});
    assert_that(array[0] == 3 && array[1] == 4);
    assert_that(floats::from(test_device(), std::vector<float>()).to_vector().empty());
    assert_throws(SHAPE_MISMATCH, "devbuf_write", b.write({1, 2, 3}));
    assert_throws(SHAPE_MISMATCH, "devbuf_write", floats::from(test_device(), {2, 2}, plain));
}

TEST(shapes_come_from_braces_and_containers_of_any_integers) {
    const size_t rows = 4;
    const floats b = floats::uninitialized(test_device(), {rows, 3, short{2}});
    assert_that(b.shape() == dims{4, 3, 2} && b.shape() != dims{4, 3} && b.size() == 24);
    assert_that(b.shape()[0] == 4 && b.shape()[-1] == 2 && b.shape()[b.rank() - 2] == 3);
    assert_that(call<devbuf_reshape>(b, std::vector{-1, 8}, DEVBUF_ROW_MAJOR).shape() ==
                dims{3, 8});
    assert_that(floats::full(test_device(), {}, 5).at({}) == 5);
    assert_throws(BAD_AXIS, "no axis 3 among 3", b.shape()[3]);
    assert_throws(BAD_AXIS, "no axis -4", b.shape()[-4]);
    assert_throws(TOO_LARGE, "does not fit", call<devbuf_reshape>(b, {rows - 5}, DEVBUF_ROW_MAJOR));
    assert_int_equal(dims(std::vector<int>(32, 1)).size(), 32);
    assert_throws(INVALID_ARGUMENT, "more than 32", dims(std::vector<int>(33, 1)));
}

/* ---- Mapped ranges ---- */

static floats pinned() {
    return floats::full(test_device(), 4, 1, DEVBUF_MEMORY_PINNED);
}

TEST(a_mapped_range_shows_queued_work_and_takes_writes) {
    floats b = pinned();
    for (float &value : b.map_write())
        value += 1;
    devbuf::update("x *= 3", {{"x", b}});
    const auto range = b.map_read();
    assert_that(range.size() == 4 && range[3] == 6);
    assert_that(std::accumulate(range.begin(), range.end(), 0.0F) == 24);
}

TEST(a_mapped_range_keeps_its_elements_alive_and_no_longer) {
    const uint64_t before = live_buffers();
    {
        auto first = pinned().map_write();
        const auto range = std::move(first);
        /* NOLINTNEXTLINE(bugprone-use-after-move, clang-analyzer-cplusplus.Move) */
        assert_that(first.size() == 0 && first.begin() == first.end() && !first.data());
        assert_that(live_buffers() == before + 1 && range[3] == 1);
    }
    assert_int_equal(live_buffers(), before);

    const floats b = pinned();
    const auto range = b.map_read();
    call<devbuf_resize>(b, 100000);
    b.cast<float>().fill(9);
    assert_that(range.size() == 4 && range[3] == 1);
}

TEST(a_write_through_a_mapped_range_spares_a_shared_copy) {
    floats b = pinned();
    floats earlier = call<devbuf_share>(b);
    for (float &value : b.map_write())
        value = 2;
    assert_that(holds(earlier, {1, 1, 1, 1}) && holds(b, {2, 2, 2, 2}));
    assert_throws(READ_ONLY, "devbuf_map", earlier.map_write());
}

TEST(what_cannot_be_a_range_is_not_mapped) {
    assert_throws(LAYOUT, "devbuf_map", floats(call<devbuf_reverse>(pinned(), {0})).map_read());
    if (!testing_host())
        assert_throws(NOT_MAPPABLE, "devbuf_map", matrix().map_read());
}

/* ---- Expressions ---- */

TEST(an_expression_takes_named_buffers_and_numbers) {
    const floats x = matrix(), row = floats::from(test_device(), {10, 20, 30});
    const floats y =
        devbuf::eval("x * s + w + zero", {{"x", x}, {"s", 2.0}, {"w", row.get()}, {"zero", 0}});
    assert_that(holds(y, {16, 22, 34, 22, 30, 38}));
    devbuf::eval_into(y, "-x", {{"x", x}});
    assert_that(holds(y, {-3, -1, -2, -6, -5, -4}));
    assert_throws(INVALID_ARGUMENT, "oops", devbuf::eval("x + oops", {{"x", x}}));
}

TEST(variables_may_be_collected_at_run_time) {
    const floats x = matrix();
    std::vector<devbuf::var> vars{{"x", devbuf::lent<const devbuf_t>(x)}};
    for (const char *name : {"a", "b", "c"})
        vars.emplace_back(name, vars.size());
    devbuf::update("x += a + b * c", vars);
    assert_that(holds(x, {10, 8, 9, 13, 12, 11}));
}

TEST(variables_and_arguments_keep_a_temporary_buffer_alive) {
    const uint64_t before = live_buffers();
    {
        const std::vector<devbuf::var> vars{{"x", matrix()}};
        const std::vector<devbuf::arg> args{devbuf::arg::address(matrix(), DEVBUF_READ),
                                            devbuf::arg::binding(matrix(), DEVBUF_READ)};
        assert_int_equal(live_buffers(), before + 3);
        assert_that(holds(floats(devbuf::eval("2 * x", vars)), {6, 2, 4, 12, 10, 8}));
        assert_throws(INVALID_ARGUMENT, "empty", devbuf::var("x", floats()));
    }
    assert_int_equal(live_buffers(), before);
}

/* ---- Every C call ---- */

TEST(a_call_returns_its_handles) {
    const floats a = matrix();
    assert_that(
        holds<float>(call<devbuf_matmul>(a, call<devbuf_permute>(a, {1, 0})), {14, 31, 31, 77}));
    auto [values, places] = call<devbuf_top_k>(a, -1, 1, false);
    assert_that(holds<float>(std::move(values), {1, 4}));
    assert_that(holds<int64_t>(std::move(places), {1, 2}));
    assert_throws(SHAPE_MISMATCH, "devbuf_matmul", call<devbuf_matmul>(a, a));
}

TEST(a_call_returns_other_handles_and_answers) {
    const auto event = call<devbuf_event_record>(test_device());
    assert_true(call<devbuf_event_wait>(event, UINT64_MAX));
    assert_that(call<devbuf_event_elapsed>(event, event) == 0);
    const auto mirror = call<devbuf_mirror_new>(floats::full(devbuf_host(), 1, 8), test_device());
    assert_that(
        holds<float>(call<devbuf_mirror_view>(mirror, DEVBUF_SIDE_DEVICE, DEVBUF_READ), {8}));
    auto info = devbuf::sized<devbuf_device_info_t>();
    call<devbuf_device_info>(test_device(), &info);
    assert_int_equal(info.kind == DEVBUF_DEVICE_HOST, testing_host());
}

TEST(a_call_takes_lists) {
    const floats a = matrix();
    assert_that(holds<float>(call<devbuf_reduce>(DEVBUF_REDUCE_SUM, a, {1}), {6, 15}));
    assert_that(holds<float>(call<devbuf_reduce>(DEVBUF_REDUCE_SUM, a, devbuf::all_axes), {21}));
    assert_that(call<devbuf_reduce>(DEVBUF_REDUCE_SUM, a, {}).shape() == a.shape());
    assert_that(call<devbuf_broadcast_in_dim>(a, {3, 5, 2}, {2, 0}).shape() == dims{3, 5, 2});
    assert_that(holds<float>(call<devbuf_einsum>("ij,ij", {a, a}), {91}));
    std::vector<floats> parts(3);
    std::generate(parts.begin(), parts.end(), matrix);
    assert_that(call<devbuf_concat>(parts, 0).shape() == dims{6, 3});
    assert_throws(INVALID_ARGUMENT, "devbuf_broadcast",
                  call<devbuf_broadcast>(a, devbuf::all_axes));
}

TEST(a_call_tells_zero_from_no_scalar) {
    const auto a = floats::full(test_device(), {1, 1}, 3),
               c = floats::full(test_device(), {1, 1}, 0);
    call<devbuf_gemm>(c, nullptr, a, a, nullptr, nullptr);
    assert_that(c.at({0, 0}) == 9);
    call<devbuf_gemm>(c, 0, a, a, 2, c);
    assert_that(c.at({0, 0}) == 18);
}

TEST(a_kernel_takes_every_kind_of_argument) {
    require_vulkan();
#ifdef HAS_SHADER
    using devbuf::arg;
    const auto kernel =
        call<devbuf_kernel_new>(test_device(), scale_spirv, scale_spirv_bytes, nullptr);
    const floats x = matrix(), y = floats::uninitialized(test_device(), 6);
    const float line[] = {2, 0.5};
    call<devbuf_kernel_dispatch>(kernel, 6, 1, 1,
                                 {arg::binding(y, DEVBUF_WRITE), arg::address(x, DEVBUF_READ),
                                  arg::bytes(line, sizeof line), 10});
    assert_that(holds(y, {16.5, 12.5, 14.5, 22.5, 20.5, 18.5}));
#endif
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_is_released_once_by_its_last_owner),
        cmocka_unit_test(a_handle_goes_to_c_and_comes_back),
        cmocka_unit_test(a_buffer_outlives_the_handle_of_its_device),
        cmocka_unit_test(a_handle_that_was_moved_from_is_empty_and_refused),
        cmocka_unit_test(a_dynamic_buffer_becomes_typed_only_as_what_it_is),
        cmocka_unit_test(a_type_that_c_has_changed_is_noticed),
        cmocka_unit_test(out_replaces_a_handle_only_after_a_call_has_succeeded),
        cmocka_unit_test(every_element_type_has_a_cxx_type),
        cmocka_unit_test(integers_of_64_bits_arrive_exactly),
        cmocka_unit_test(a_number_that_does_not_fit_is_refused_and_not_narrowed),
        cmocka_unit_test(elements_come_from_and_go_to_any_dense_container),
        cmocka_unit_test(shapes_come_from_braces_and_containers_of_any_integers),
        cmocka_unit_test(a_mapped_range_shows_queued_work_and_takes_writes),
        cmocka_unit_test(a_mapped_range_keeps_its_elements_alive_and_no_longer),
        cmocka_unit_test(a_write_through_a_mapped_range_spares_a_shared_copy),
        cmocka_unit_test(what_cannot_be_a_range_is_not_mapped),
        cmocka_unit_test(an_expression_takes_named_buffers_and_numbers),
        cmocka_unit_test(variables_may_be_collected_at_run_time),
        cmocka_unit_test(variables_and_arguments_keep_a_temporary_buffer_alive),
        cmocka_unit_test(a_call_returns_its_handles),
        cmocka_unit_test(a_call_returns_other_handles_and_answers),
        cmocka_unit_test(a_call_takes_lists),
        cmocka_unit_test(a_call_tells_zero_from_no_scalar),
        cmocka_unit_test(a_kernel_takes_every_kind_of_argument),
    };
    return RUN_DEVICE_TESTS(tests);
}
