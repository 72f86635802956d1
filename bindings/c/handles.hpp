#pragma once

#include <sinew/sinew.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>

// The C types of handles are never defined. A pointer to one is really that of a `Handle`, which knows its kind.

namespace sinew::c {

enum class Kind : std::uint32_t {
    report,
    pack,
    model,
    image,
    clips,
    machine,
    instance,
    frame,
    crowd,
    outfit,
    assembler
};

class Handle {
public:
    explicit Handle(Kind kind) noexcept : kind_(kind) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    virtual ~Handle() = default;

    /// Null if the pointer is null, or plainly no handle.
    [[nodiscard]] static const Handle* at(const void* pointer) noexcept;

    [[nodiscard]] Kind kind() const noexcept { return kind_; }

private:
    static constexpr std::uint32_t live_mark = 0x574E'4953;  // "SINW"

    std::uint32_t mark_ = live_mark;
    Kind kind_;
};

template <Kind Which>
struct HandleOf : Handle {
    static constexpr Kind own_kind = Which;

    HandleOf() noexcept : Handle(Which) {}
};

/// What a handle of the C type `Opaque` holds. Each derives from its `HandleOf`.
template <class Opaque>
struct Object;

/// Fails unless the argument is a handle of that kind.
[[nodiscard]] Handle& require_handle(const void* pointer, Kind kind, std::string_view argument);

/// The object behind a handle, as constant as that is. Messages call the argument by its kind, unless it is named.
template <class Opaque>
[[nodiscard]] auto& open(Opaque* handle, std::string_view argument = {}) {
    using Held = Object<std::remove_const_t<Opaque>>;
    using Result = std::conditional_t<std::is_const_v<Opaque>, const Held, Held>;
    return static_cast<Result&>(require_handle(handle, Held::own_kind, argument));
}

template <class Opaque>
[[nodiscard]] Opaque* handle_of(Object<Opaque>* object) noexcept {
    return reinterpret_cast<Opaque*>(static_cast<Handle*>(object));
}

[[noreturn]] void fail_null(std::string_view argument);

/// A handle that a call is making. The caller's pointer is null until `deliver`, so make this first.
template <class Opaque>
class NewHandle {
public:
    NewHandle(Opaque** out, std::string_view argument) : out_(out) {
        if (out == nullptr) {
            fail_null(argument);
        }
        *out = nullptr;
        object_ = std::make_unique<Object<Opaque>>();
    }

    Object<Opaque>* operator->() const noexcept { return object_.get(); }

    void deliver() noexcept { *out_ = handle_of(object_.release()); }

private:
    Opaque** out_;
    std::unique_ptr<Object<Opaque>> object_;
};

}  // namespace sinew::c
