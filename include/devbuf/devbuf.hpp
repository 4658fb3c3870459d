/**
 * @file
 * libdevbuf for C++17: handles that release themselves, typed buffers, and errors as exceptions.
 *
 *     auto gpu = devbuf::open_device();
 *     auto x = devbuf::buffer<float>::from(gpu, {2, 2}, {1, 2, 3, 4});
 *     auto square = devbuf::call<devbuf_matmul>(x, x);
 *     devbuf::buffer<float> y = devbuf::eval("a * s + 1", {{"a", square}, {"s", 0.5}});
 *
 * It keeps no state, and each handle is one pointer, which get() lends to C. The rules of buf.h
 * hold here too. docs/cxx.md is the guide.
 */
#ifndef DEVBUF_DEVBUF_HPP
#define DEVBUF_DEVBUF_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "devbuf.hpp needs C++17 or later"
#endif

#include "../buf.h"
#include "archive.h"
#include "glsl.h"

#include <algorithm>
#include <complex>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace devbuf {

/* ---- Errors ---- */

/** A failed call. what() names the call, the cause and the values. */
class error : public std::runtime_error {
  public:
    error(devbuf_status_t status, const std::string &message)
        : std::runtime_error(message), status_(status) {}
    devbuf_status_t status() const noexcept { return status_; }

  private:
    devbuf_status_t status_;
};

/** Throws if a C call has failed. */
inline void check(devbuf_status_t status) {
    if (status != DEVBUF_OK)
        throw error(status, devbuf_last_error());
}

/* ---- Element types, numbers and shapes ---- */

namespace detail {

template <bool Condition> using only_if = std::enable_if_t<Condition, int>;
template <class T, class... Others> constexpr bool is_one_of = (std::is_same_v<T, Others> || ...);
template <class T>
constexpr bool is_integer = std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8;
template <class Range> using item_of = std::decay_t<decltype(*std::begin(std::declval<Range &>()))>;

/* Integers go by their size, since long and long long are different types of one width. */
template <class T> constexpr devbuf_type_t type_or_none() {
    if constexpr (is_integer<T>)
        return sizeof(T) == 1   ? (std::is_signed_v<T> ? DEVBUF_I8 : DEVBUF_U8)
               : sizeof(T) == 2 ? (std::is_signed_v<T> ? DEVBUF_I16 : DEVBUF_U16)
               : sizeof(T) == 4 ? (std::is_signed_v<T> ? DEVBUF_I32 : DEVBUF_U32)
                                : (std::is_signed_v<T> ? DEVBUF_I64 : DEVBUF_U64);
    return is_one_of<T, bool>                                  ? DEVBUF_BOOL
           : is_one_of<T, float>                               ? DEVBUF_F32
           : is_one_of<T, double>                              ? DEVBUF_F64
           : is_one_of<T, devbuf_f16_t>                        ? DEVBUF_F16
           : is_one_of<T, devbuf_bf16_t>                       ? DEVBUF_BF16
           : is_one_of<T, devbuf_f8_e4m3_t>                    ? DEVBUF_F8_E4M3
           : is_one_of<T, devbuf_f8_e5m2_t>                    ? DEVBUF_F8_E5M2
           : is_one_of<T, devbuf_c64_t, std::complex<float>>   ? DEVBUF_C64
           : is_one_of<T, devbuf_c128_t, std::complex<double>> ? DEVBUF_C128
                                                               : devbuf_type_t{};
}

template <class T> using if_element = only_if<type_or_none<T>() != devbuf_type_t{}>;

} // namespace detail

/** The element type for bool, an integer, float, double, std::complex or a struct of scalar.h. */
template <class T, detail::if_element<T> = 0>
inline constexpr devbuf_type_t type_of = detail::type_or_none<T>();

/** One value, held exactly and in its own type: no 64-bit integer passes through a double. */
class scalar {
  public:
    template <class T, detail::if_element<T> = 0> scalar(T value) noexcept {
        scalar_.type = type_of<T>;
        memcpy(&scalar_.value, &value, sizeof value);
    }
    scalar(const devbuf_scalar_t &value) noexcept : scalar_(value) {}

    devbuf_type_t type() const noexcept { return scalar_.type; }
    const devbuf_scalar_t *get() const noexcept { return &scalar_; }

    /** Converts as devbuf_cast() does: `scalar(1.5).as<devbuf_f16_t>()`. */
    template <class T, detail::if_element<T> = 0> T as() const {
        devbuf_scalar_t cast;
        check(devbuf_scalar_cast(&scalar_, type_of<T>, &cast));
        T value;
        memcpy(static_cast<void *>(&value), &cast.value, sizeof value);
        return value;
    }

  private:
    devbuf_scalar_t scalar_{};
};

/** A shape, an index or a list of axes, from integers of any types: `{rows, 3}`, or a container. */
class dims {
  public:
    template <class... Integers, detail::only_if<(detail::is_integer<Integers> && ...)> = 0>
    dims(Integers... values) {
        (append(values), ...);
    }
    template <class Range, detail::only_if<detail::is_integer<detail::item_of<const Range>>> = 0>
    dims(const Range &values) {
        for (const auto value : values)
            append(value);
    }

    size_t size() const noexcept { return size_; }
    const int64_t *data() const noexcept { return values_; }
    const int64_t *begin() const noexcept { return values_; }
    const int64_t *end() const noexcept { return values_ + size_; }

    /** A negative axis counts from the end. */
    template <class Integer, detail::only_if<detail::is_integer<Integer>> = 0>
    int64_t operator[](Integer axis) const {
        const int64_t rank = static_cast<int64_t>(size_), at = exactly(axis);
        if (at < -rank || at >= rank)
            throw error(DEVBUF_ERR_BAD_AXIS, "devbuf::dims: there is no axis " +
                                                 std::to_string(at) + " among " +
                                                 std::to_string(rank));
        return values_[at < 0 ? at + rank : at];
    }

    friend bool operator==(const dims &a, const dims &b) noexcept {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }
    friend bool operator!=(const dims &a, const dims &b) noexcept { return !(a == b); }

  private:
    friend class any_buffer;

    /* A size_t that has wrapped below zero must not become the -1 that devbuf_reshape() infers. */
    template <class Integer> static int64_t exactly(Integer value) {
        if constexpr (type_of<Integer> == DEVBUF_U64)
            if (value > uint64_t{INT64_MAX})
                throw error(DEVBUF_ERR_TOO_LARGE,
                            "devbuf::dims: " + std::to_string(value) + " does not fit an int64_t");
        return static_cast<int64_t>(value);
    }

    template <class Integer> void append(Integer value) {
        if (size_ == DEVBUF_MAX_RANK)
            throw error(DEVBUF_ERR_INVALID_ARGUMENT,
                        "devbuf::dims: more than " + std::to_string(DEVBUF_MAX_RANK) + " axes");
        values_[size_] = exactly(value);
        size_++;
    }

    size_t size_ = 0;
    int64_t values_[DEVBUF_MAX_RANK]{};
};

/** In place of a reduction's list of axes. */
inline constexpr struct all_axes_t { explicit all_axes_t() = default; } all_axes{};

/** A struct of options or of answers, all zero but for its `struct_size`. */
template <class Struct> Struct sized() noexcept {
    Struct made{};
    made.struct_size = sizeof made;
    return made;
}

/* ---- Handles ---- */

struct releaser {
    void operator()(devbuf_t *c) const noexcept { devbuf_release(c); }
    void operator()(devbuf_archive_t *c) const noexcept { devbuf_archive_release(c); }
    void operator()(devbuf_body_t *c) const noexcept { devbuf_body_release(c); }
    void operator()(devbuf_device_t *c) const noexcept { devbuf_device_release(c); }
    void operator()(devbuf_event_t *c) const noexcept { devbuf_event_release(c); }
    void operator()(devbuf_item_kernel_t *c) const noexcept { devbuf_item_kernel_release(c); }
    void operator()(devbuf_kernel_t *c) const noexcept { devbuf_kernel_release(c); }
    void operator()(devbuf_mirror_t *c) const noexcept { devbuf_mirror_release(c); }
    void operator()(devbuf_timeline_t *c) const noexcept { devbuf_timeline_release(c); }
};

/** Owns a C handle. get() lends it, and release() hands it over. */
template <class C> using handle = std::unique_ptr<C, releaser>;
using device = handle<devbuf_device_t>;

/** A parameter that takes a handle or a C pointer, and keeps neither. */
template <class C> class lent {
  public:
    lent(C *pointer) noexcept : pointer_(pointer) {}
    /* Some calls take NULL for "none", and would not notice a handle that was moved from. */
    lent(const handle<std::remove_const_t<C>> &owner) : pointer_(owner.get()) {
        if (!pointer_)
            throw error(DEVBUF_ERR_INVALID_ARGUMENT,
                        "devbuf: a handle is empty: it was moved from, or never set");
    }
    C *get() const noexcept { return pointer_; }

  private:
    C *pointer_;
};

/** A C call's `out` argument. What the call makes replaces the handle when the statement ends. */
template <class C> class out {
  public:
    explicit out(handle<C> &owner) noexcept : owner_(owner) {}
    out(const out &) = delete;
    ~out() {
        if (made_)
            owner_.reset(made_);
    }
    operator C **() &&noexcept { return &made_; }

  private:
    handle<C> &owner_;
    C *made_ = nullptr;
};
template <class C> out(handle<C> &) -> out<C>;

/** As devbuf_device_open(). For the host, pass devbuf_host() wherever a device is wanted. */
inline device open_device(const char *selector = "auto",
                          const devbuf_device_options_t *options = nullptr) {
    device opened;
    check(devbuf_device_open(selector, options, out(opened)));
    return opened;
}

/* ---- Buffers ---- */

template <class T> class buffer;

/** A buffer whose element type is known only at run time. An empty handle answers with zeros. */
class any_buffer : public handle<devbuf_t> {
  public:
    any_buffer() = default;
    /** Takes over a C handle. */
    explicit any_buffer(devbuf_t *owned) noexcept : handle<devbuf_t>(owned) {}

    static any_buffer uninitialized(lent<devbuf_device_t> on, devbuf_type_t type, const dims &shape,
                                    devbuf_memory_t memory = DEVBUF_MEMORY_DEVICE) {
        auto options = sized<devbuf_options_t>();
        options.memory = memory;
        any_buffer made;
        check(devbuf_new_nd(on.get(), type, shape.size(), shape.data(), &options, out(made)));
        return made;
    }

    devbuf_device_t *device() const noexcept { return devbuf_device(get()); }
    devbuf_type_t type() const noexcept { return devbuf_type(get()); }
    size_t size() const noexcept { return devbuf_len(get()); }
    size_t rank() const noexcept { return devbuf_rank(get()); }
    dims shape() const {
        dims copy;
        copy.size_ = rank();
        std::copy_n(devbuf_shape(get()), copy.size_, copy.values_);
        return copy;
    }

    scalar at(const dims &index) const {
        devbuf_scalar_t value;
        check(devbuf_get(checked(), index.size(), index.data(), &value));
        return value;
    }
    /** These two throw NOT_REPRESENTABLE where an integer type cannot hold the value exactly. */
    void set(const dims &index, const scalar &value) {
        check(devbuf_set(checked(), index.size(), index.data(), value.get()));
    }
    void fill(const scalar &value) { check(devbuf_fill(checked(), value.get())); }

    template <class T> [[nodiscard]] buffer<T> cast() const {
        buffer<T> made;
        check(devbuf_cast(checked(), type_of<T>, out(made)));
        return made;
    }

  protected:
    devbuf_t *checked() const { return lent<devbuf_t>(*this).get(); }
};

/** A parameter that takes a container or an array of exactly T, `{pointer, count}`, or braces. */
template <class T> class elements {
  public:
    elements(T *data, size_t size) noexcept : data_(data), size_(size) {}
    template <class Range, detail::only_if<std::is_convertible_v<
                               decltype(std::data(std::declval<Range &>())), T *>> = 0>
    elements(Range &&range) : elements(std::data(range), std::size(range)) {}
    template <class Same = T, detail::only_if<std::is_const_v<Same>> = 0>
    elements(std::initializer_list<std::remove_const_t<T>> list) noexcept
        : elements(list.begin(), list.size()) {}

    T *data() const noexcept { return data_; }
    size_t size() const noexcept { return size_; }

  private:
    T *data_;
    size_t size_;
};

/**
 * A buffer's elements, as a range in the host's memory. It maps a view of its own, so it stays good
 * whatever becomes of the buffer's handle, and a temporary one gives out no pointer.
 */
template <class T> class mapped {
  public:
    size_t size() const noexcept { return devbuf_len(view_.get()); }
    T *data() const &noexcept { return view_ ? data_ : nullptr; }
    T *begin() const &noexcept { return data(); }
    T *end() const &noexcept { return data() + size(); }
    T &operator[](size_t index) const &noexcept { return data_[index]; }

    T *data() const && = delete;
    T *begin() const && = delete;
    T *end() const && = delete;
    T &operator[](size_t) const && = delete;

  private:
    friend class buffer<std::remove_const_t<T>>;

    mapped(const devbuf_t *b, devbuf_access_t access) {
        /* The view is as writable as the buffer, so that devbuf_map() gives the refusal. */
        check(devbuf_view(b, devbuf_is_writable(b) ? DEVBUF_READ_WRITE : DEVBUF_READ, out(view_)));
        void *address = nullptr;
        check(devbuf_map(view_.get(), type_of<std::remove_const_t<T>>, access, &address));
        data_ = static_cast<T *>(address);
    }

    handle<devbuf_t> view_; /* its release ends the mapping */
    T *data_;
};

/** A buffer of T. */
template <class T> class buffer : public any_buffer {
    static_assert(type_of<T> != devbuf_type_t{});

  public:
    using value_type = T;

    buffer() = default;
    /** Throws TYPE_MISMATCH for another type, and then leaves `other` as it was. */
    buffer(any_buffer &&other) {
        if (other && other.type() != type_of<T>)
            throw error(DEVBUF_ERR_TYPE_MISMATCH, std::string("devbuf::buffer: the elements are ") +
                                                      devbuf_type_name(other.type()) + ", not " +
                                                      devbuf_type_name(type_of<T>) +
                                                      "; cast() converts them");
        swap(other);
    }
    template <class Other, detail::only_if<type_of<Other> != type_of<T>> = 0>
    buffer(buffer<Other> &&) = delete;

    static buffer uninitialized(lent<devbuf_device_t> on, const dims &shape,
                                devbuf_memory_t memory = DEVBUF_MEMORY_DEVICE) {
        return any_buffer::uninitialized(on, type_of<T>, shape, memory);
    }
    static buffer full(lent<devbuf_device_t> on, const dims &shape, const scalar &value,
                       devbuf_memory_t memory = DEVBUF_MEMORY_DEVICE) {
        buffer made = uninitialized(on, shape, memory);
        made.fill(value);
        return made;
    }
    /** Copies the values, which are in row-major order. */
    static buffer from(lent<devbuf_device_t> on, const dims &shape, elements<const T> values,
                       devbuf_memory_t memory = DEVBUF_MEMORY_DEVICE) {
        buffer made = uninitialized(on, shape, memory);
        made.write(values);
        return made;
    }
    static buffer from(lent<devbuf_device_t> on, elements<const T> values,
                       devbuf_memory_t memory = DEVBUF_MEMORY_DEVICE) {
        return from(on, values.size(), values, memory);
    }

    T at(const dims &index) const { return any_buffer::at(index).template as<T>(); }
    void read(elements<T> values) const {
        check(devbuf_read(checked(), type_of<T>, values.data(), values.size()));
    }
    void write(elements<const T> values) {
        check(devbuf_write(checked(), type_of<T>, values.data(), values.size()));
    }
    [[nodiscard]] std::vector<T> to_vector() const {
        if constexpr (std::is_same_v<T, bool>) { /* a vector of bool holds bits */
            const std::vector<uint8_t> bytes = cast<uint8_t>().to_vector();
            return std::vector<bool>(bytes.begin(), bytes.end());
        } else {
            std::vector<T> values(size());
            read(values);
            return values;
        }
    }

    /** As devbuf_map(): the buffer is mappable, and row-major with no gaps. */
    [[nodiscard]] mapped<const T> map_read() const { return {checked(), DEVBUF_READ}; }
    [[nodiscard]] mapped<T> map_write() { return {checked(), DEVBUF_READ_WRITE}; }
};

/* ---- Arguments of expressions and of kernels ---- */

/** The buffer of a var or an arg, which may be kept for later: a temporary one is taken over. */
class held : public lent<const devbuf_t> {
  public:
    using lent::lent;
    held(lent borrowed) noexcept : lent(borrowed) {}
    held(handle<devbuf_t> &&temporary) : lent(temporary), owner_(std::move(temporary)) {}

  private:
    std::shared_ptr<devbuf_t> owner_;
};

/** A name in an expression, for a buffer or a number. It does not copy the name. */
class var {
  public:
    var(const char *name, held b) noexcept : name_(name), buffer_(std::move(b)) {}
    /* A template, so that a literal 0 is a number and not a null pointer. */
    template <class T, detail::only_if<std::is_convertible_v<T, scalar>> = 0>
    var(const char *name, T value) noexcept : name_(name), value_(value) {}

    devbuf_var_t get() const noexcept {
        return {name_, buffer_.get(), value_ ? value_->get() : nullptr};
    }

  private:
    const char *name_;
    held buffer_{nullptr};
    std::optional<scalar> value_;
};

/** A kernel's argument: a number, or what one of the three functions makes. */
class arg {
  public:
    template <class T, detail::only_if<std::is_convertible_v<T, scalar>> = 0>
    arg(T value) noexcept : value_(value) {
        arg_.kind = DEVBUF_ARG_VALUE;
    }
    static arg binding(const held &b, devbuf_access_t access) noexcept {
        return arg({DEVBUF_ARG_BINDING, access, b.get(), nullptr, nullptr, 0}, b);
    }
    static arg address(const held &b, devbuf_access_t access) noexcept {
        return arg({DEVBUF_ARG_ADDRESS, access, b.get(), nullptr, nullptr, 0}, b);
    }
    static arg bytes(const void *data, size_t size) noexcept {
        return arg({DEVBUF_ARG_BYTES, 0, nullptr, nullptr, data, size}, nullptr);
    }

    devbuf_arg_t get() const noexcept {
        devbuf_arg_t whole = arg_;
        whole.value = value_ ? value_->get() : nullptr;
        return whole;
    }

  private:
    arg(const devbuf_arg_t &whole, held b) noexcept : arg_(whole), buffer_(std::move(b)) {}

    devbuf_arg_t arg_{};
    held buffer_{nullptr};
    std::optional<scalar> value_;
};

/** A parameter that takes braces or a container, for what C takes as a count and an array. */
template <class Item> class list {
    using c_item = decltype(std::declval<Item>().get());

  public:
    list(std::initializer_list<Item> items) { collect(items); }
    /* A var or an arg that was converted here would be gone before the call could read it. */
    template <class Range, class Given = detail::item_of<const Range>,
              detail::only_if<std::is_pointer_v<c_item> ? std::is_convertible_v<Given, Item>
                                                        : std::is_same_v<Given, Item>> = 0>
    list(const Range &items) {
        collect(items);
    }

    size_t size() const noexcept { return items_.size(); }
    const c_item *data() const noexcept { return items_.data(); }

  private:
    template <class Range> void collect(const Range &items) {
        items_.reserve(std::size(items));
        for (const auto &item : items)
            items_.push_back(static_cast<const Item &>(item).get());
    }

    std::vector<c_item> items_;
};

/* ---- Every C call ---- */

namespace detail {

class number {
  public:
    number(std::nullptr_t) noexcept {}
    /* NULL is a long, and would pass for the number 0. This way it is ambiguous instead. */
    number(long long value) noexcept : value_(value) {}
    template <class T, only_if<std::is_convertible_v<T, scalar> && !std::is_same_v<T, long>> = 0>
    number(T value) noexcept : value_(value) {}
    template <class T, only_if<!std::is_convertible_v<T, scalar>> = 0> number(T) = delete;

    const devbuf_scalar_t *get() const noexcept { return value_ ? value_->get() : nullptr; }

  private:
    std::optional<scalar> value_;
};

class axes : public dims {
  public:
    template <class... Given, only_if<std::is_constructible_v<dims, const Given &...>> = 0>
    axes(const Given &...given) : dims(given...), count_(size()) {}
    axes(all_axes_t) : count_(DEVBUF_ALL_AXES) {}
    size_t count() const noexcept { return count_; }

  private:
    size_t count_;
};

/* What a C function gets for each argument. */
template <class T> std::tuple<T> in_c(const T &value) {
    return {value};
}
template <class C> auto in_c(const lent<C> &value) {
    return std::tuple(value.get());
}
inline auto in_c(const number &value) {
    return std::tuple(value.get());
}
inline auto in_c(const axes &value) {
    return std::tuple(value.count(), value.data());
}
template <class T> auto in_c(const list<T> &value) {
    return std::tuple(value.size(), value.data());
}

/* What the caller gets for each result. */
inline any_buffer in_cxx(devbuf_t *made) noexcept {
    return any_buffer(made);
}
template <class C> handle<C> in_cxx(C *made) noexcept {
    return handle<C>(made);
}
inline scalar in_cxx(const devbuf_scalar_t &made) noexcept {
    return made;
}
template <class T> T in_cxx(T made) noexcept {
    return made;
}

template <class... T> struct types {};
template <class First, class... Rest> constexpr auto without_first(types<First, Rest...>) {
    return types<Rest...>{};
}

/* Takes the parameters `In`, and passes after them a place for each of `Out`. */
template <auto Function, class In, class Out> struct caller;
template <auto Function, class... In, class... Out>
struct caller<Function, types<In...>, types<Out...>> {
    auto operator()(const In &...in) const {
        const auto run = [&](Out... made) {
            check(std::apply(Function, std::tuple_cat(in_c(in)..., std::make_tuple(&made...))));
            if constexpr (sizeof...(Out) == 1)
                return in_cxx(made...);
            else if constexpr (sizeof...(Out) > 1)
                return std::make_tuple(in_cxx(made)...);
        };
        return run(Out{}...);
    }
};

template <class C> constexpr bool is_handle = std::is_invocable_v<releaser, C *>;

/* The parameter that stands for one of C's. */
template <class P> struct one { using type = P; };
template <> struct one<const devbuf_scalar_t *> { using type = number; };
template <class C> struct one<C *> {
    using type = std::conditional_t<is_handle<std::remove_const_t<C>>, lent<C>, C *>;
};

/* The parameter that stands for a count and such an array. */
template <class Array> struct counted { using type = void; };
template <> struct counted<const int64_t *> { using type = axes; };
template <> struct counted<const devbuf_var_t *> { using type = list<var>; };
template <> struct counted<const devbuf_arg_t *> { using type = list<arg>; };
template <> struct counted<devbuf_t *const *> { using type = list<lent<devbuf_t>>; };
template <> struct counted<const devbuf_t *const *> { using type = list<lent<const devbuf_t>>; };

template <class P>
inline constexpr bool is_result = is_one_of<P, bool *, double *, devbuf_scalar_t *>;
template <class C> inline constexpr bool is_result<C **> = is_handle<C>;

/* These two turn the C parameters into `In`, from the left, until only results remain. */
template <auto Function, class... In> constexpr auto adapt(types<In...>, types<>) {
    return caller<Function, types<In...>, types<>>{};
}
template <auto Function, class... In, class P, class... Rest>
constexpr auto adapt(types<In...>, types<P, Rest...>) {
    using next = std::tuple_element_t<0, std::tuple<Rest..., void>>;
    if constexpr ((is_result<P> && ... && is_result<Rest>))
        return caller<Function, types<In...>,
                      types<std::remove_pointer_t<P>, std::remove_pointer_t<Rest>...>>{};
    else if constexpr (std::is_same_v<types<P, Rest...>, types<const devbuf_type_t *, devbuf_t **>>)
        return caller<Function, types<In..., P, next>, types<>>{}; /* an array of each */
    else if constexpr (std::is_same_v<P, size_t> && !std::is_void_v<typename counted<next>::type>)
        return adapt<Function>(types<In..., typename counted<next>::type>{},
                               without_first(types<Rest...>{}));
    else
        return adapt<Function>(types<In..., typename one<P>::type>{}, types<Rest...>{});
}

template <class... P> types<P...> parameters_of(devbuf_status_t (*)(P...));

} // namespace detail

/**
 * Any C call that returns a status, as a function that throws and returns its results:
 *
 *     auto transposed = call<devbuf_permute>(a, {1, 0});
 *     auto [values, indices] = call<devbuf_sort>(a, -1, false);
 *
 * It takes a handle for a C handle, a number for a scalar, and braces or a container for a count
 * with its array. Leave out the last parameters where they receive handles, a bool, a double or a
 * scalar. All others are as in C.
 */
template <auto Function, class Parameters = decltype(detail::parameters_of(Function))>
inline constexpr auto call = detail::adapt<Function>(detail::types<>{}, Parameters{});

/* ---- Expressions ---- */

/** As devbuf_eval(): `eval("(x - mean) * scale", {{"x", x}, {"mean", mean}, {"scale", 0.5}})`. */
[[nodiscard]] inline any_buffer eval(const char *source, const list<var> &vars) {
    any_buffer made;
    check(devbuf_eval(source, vars.size(), vars.data(), out(made)));
    return made;
}

/** As devbuf_eval_into(). */
inline void eval_into(lent<devbuf_t> dst, const char *source, const list<var> &vars) {
    check(devbuf_eval_into(dst.get(), source, vars.size(), vars.data()));
}

/** Runs a source for its assignments, and makes no result: `update("p += v * dt", {...})`. */
inline void update(const char *source, const list<var> &vars) {
    check(devbuf_eval(source, vars.size(), vars.data(), nullptr));
}

} // namespace devbuf

#endif
