#pragma once

#include "tests/support/expect.hpp"

#include <sinew/sinew.h>
#include <sinew/readers/load.hpp>

#include <bit>
#include <cmath>
#include <limits>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

namespace sinew::test {

inline const std::string assets = SINEW_SOURCE_DIR "/examples/assets/";

/// An argument that may be null, or that has no wrong number.
template <class T>
struct Any {
    T value;
    operator T() const { return value; }
};
template <class T>
Any(T) -> Any<T>;

template <class T>
constexpr bool is_any = false;
template <class T>
constexpr bool is_any<Any<T>> = true;

template <class Struct>
Struct sized() {
    Struct value{};
    value.size = sizeof(Struct);
    return value;
}

template <class Item>
sinew_buffer buffer_of(std::vector<Item>& items) {
    return {items.data(), items.size() * sizeof(Item), 0};
}

inline glm::mat4 matrix_of(const sinew_mat4& matrix) { return std::bit_cast<glm::mat4>(matrix); }

/// Makes calls well and wrongly, and releases the handles that they made in the order of their making.
class CInterface : public testing::Test {
protected:
    CInterface() { EXPECT_EQ(sinew_report_create(&report), SINEW_OK); }
    ~CInterface() override {
        for (void* handle : handles) {
            sinew_release(handle);
        }
        sinew_release(report);
    }

    /// First spoils each argument in turn, in each way that its type allows, and expects that error with a message.
    /// Then makes the call as it is given, which must succeed.
    template <class... Parameters, class... Arguments>
    void call(sinew_status (*function)(Parameters...), Arguments... arguments) {
        const std::tuple<Parameters...> good{arguments..., report};
        [&]<std::size_t... Place>(std::index_sequence<Place...>) {
            (spoil(std::get<Place>(good), is_any<Arguments>,
                   [&](auto wrong, sinew_status expected) {
                       auto changed = good;
                       std::get<Place>(changed) = wrong;
                       expect_refusal(std::apply(function, changed), expected, Place, __PRETTY_FUNCTION__);
                   }),
             ...);
        }
        (std::index_sequence_for<Arguments...>{});
        if (std::apply(function, good) != SINEW_OK) {
            throw std::runtime_error(sinew_report_message(report));
        }
    }

    /// For a call whose last argument but the report is a struct or a number to fill in.
    template <class Value, class Function, class... Arguments>
    Value get(Function function, Arguments... arguments) {
        Value value{};
        if constexpr (requires { value.size; }) {
            value.size = sizeof(Value);
        }
        call(function, arguments..., &value);
        return value;
    }

    template <class Opaque, class Function, class... Arguments>
    Opaque* make(Function function, Arguments... arguments) {
        return static_cast<Opaque*>(handles.emplace_back(get<Opaque*>(function, arguments...)));
    }

    void release(void* handle) {
        std::erase(handles, handle);
        sinew_release(handle);
    }

    sinew_model* load(const std::string& file, const sinew_load_options* options = nullptr) {
        return make<sinew_model>(sinew_model_load, (assets + file).c_str(), Any{options});
    }

    std::uint32_t find(const sinew_model* model, std::int32_t kind, const char* name) {
        return get<std::uint32_t>(sinew_model_find, model, kind, name);
    }

    testing::AssertionResult fails(sinew_status status, sinew_status expected, std::string_view words = {}) const {
        const std::string_view message = sinew_report_message(report);
        return testing::AssertionResult{status == expected && message.find(words) != std::string::npos}
               << sinew_status_name(status) << ": " << message;
    }

    sinew_report* report = nullptr;
    std::vector<void*> handles;

private:
    void expect_refusal(sinew_status status, sinew_status expected, std::size_t place, const char* function) const {
        EXPECT_TRUE(fails(status, expected)) << "argument " << place << " of " << function;
        EXPECT_STRNE(sinew_report_message(report), "");
    }

    template <class T, class Attempt>
    void spoil(T good, bool is_free, const Attempt& attempt) {
        if constexpr (std::is_pointer_v<T>) {
            if (!is_free) {
                attempt(nullptr, SINEW_INVALID_ARGUMENT);
            }
            spoil_target(good, attempt);
        } else if (is_free) {
            return;
        } else if constexpr (std::is_floating_point_v<T>) {
            attempt(std::numeric_limits<T>::quiet_NaN(), SINEW_INVALID_NUMBER);
            attempt(-std::numeric_limits<T>::infinity(), SINEW_INVALID_NUMBER);
            if constexpr (std::is_same_v<T, double>) {
                attempt(2e10, SINEW_INVALID_NUMBER);  // Each is a time or a speed.
            }
        } else if constexpr (std::is_signed_v<T>) {
            attempt(-1, SINEW_INVALID_ARGUMENT);
            attempt(99, SINEW_INVALID_ARGUMENT);
        } else {
            attempt(1'000'000, SINEW_INVALID_INDEX);
        }
    }

    template <class T, class Attempt>
    void spoil_target(T* good, const Attempt& attempt) {
        if constexpr (std::is_class_v<T> && !requires { alignof(T); }) {
            attempt(reinterpret_cast<T*>(report), SINEW_INVALID_ARGUMENT);
        } else if constexpr (requires { good->size; }) {
            std::remove_const_t<T> wrong{};
            for (const std::uint32_t size : {0U, 4U, 13U, 1U << 30U}) {
                wrong.size = size;
                attempt(&wrong, SINEW_INVALID_SIZE);
            }
        } else if constexpr (std::is_same_v<T, const sinew_buffer>) {
            const sinew_buffer wrong[]{{good->data, good->bytes - 1, good->stride},
                                       {good->data, good->bytes, 1ULL << 62U},
                                       {nullptr, good->bytes, good->stride},
                                       {good->data, good->bytes, 70}};
            attempt(&wrong[0], SINEW_INVALID_SIZE);
            attempt(&wrong[1], SINEW_INVALID_SIZE);
            attempt(&wrong[2], SINEW_INVALID_ARGUMENT);
            attempt(&wrong[3], SINEW_INVALID_ARGUMENT);
        } else if constexpr (std::is_same_v<T, const sinew_placement>) {
            for (const double far : {double{NAN}, 2e15}) {
                const sinew_placement wrong{{0.0, far, 0.0}, good->rotation, good->scale};
                attempt(&wrong, SINEW_INVALID_NUMBER);
            }
        } else if constexpr (std::is_const_v<T> && requires { good->x; }) {
            std::remove_const_t<T> wrong{};
            wrong.x = std::numeric_limits<float>::infinity();
            attempt(&wrong, SINEW_INVALID_NUMBER);
        }
    }
};

}  // namespace sinew::test
