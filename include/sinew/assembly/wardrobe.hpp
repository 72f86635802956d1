#pragma once

#include <sinew/assembly/cache.hpp>
#include <sinew/core/executor.hpp>
#include <sinew/runtime/instance.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

namespace detail {
struct WardrobeState;
class WearerState;
}  // namespace detail

struct WardrobeOptions {
    AssemblyCacheOptions cache{};
    Executor
        executor{};  ///< Assembles outfits, even after the wardrobe has gone. Empty: `Wearer::sync` does so itself.
};

/// Models and outfit definitions by key, from which `Wearer`s are dressed. The two kinds of key are apart. One
/// thread at a time may use a wardrobe and its wearers. Either may be moved, or destroyed first: a wearer whose
/// wardrobe has gone keeps what it has on.
class SINEW_API Wardrobe {
public:
    explicit Wardrobe(WardrobeOptions options = {});
    Wardrobe(Wardrobe&& other) noexcept;
    Wardrobe& operator=(Wardrobe&& other) noexcept;
    ~Wardrobe();

    /// Makes the model available, as a generation higher than any before. One that had the key is first removed.
    /// Fails on a null model.
    Status publish(std::string key, ModelPtr model);
    /// Withdraws the instances and cache entries made from the source, and only then lets its model go. Definitions
    /// stay, and wearers keep their state. False if there is no such source.
    bool remove(std::string_view key) noexcept;
    /// Its revision is its generation. Null if there is none. Valid until the next `publish` or `remove`.
    [[nodiscard]] const Source* find_source(std::string_view key) const noexcept;

    /// Adds or replaces a definition, whose sources may come later. Those who wear it swap to the new one.
    void define(std::string key, Outfit outfit);
    /// Withdraws the instances of those who have it on, who keep their state. False if there is no such definition.
    bool undefine(std::string_view key) noexcept;
    /// Null if there is none. Valid until the key is defined again or undefined.
    [[nodiscard]] const Outfit* find_definition(std::string_view key) const noexcept;

    [[nodiscard]] AssemblyCacheCounts cache_counts() const noexcept;

private:
    friend class Wearer;
    std::unique_ptr<detail::WardrobeState> state_;
};

/// The callbacks may use the instance, but must not change the wardrobe or any wearer. What they throw becomes a
/// warning in the wearer's status.
struct WearerOptions {
    InstanceOptions instance{};
    /// Called with each new instance, once it has the character's state: the time to make what draws it.
    std::function<void(Instance&, const Assembly&)> on_mount{};
    /// Called before an instance goes, for whatever reason, and before the next is mounted.
    std::function<void(Instance&, const Assembly&)> on_withdraw{};
};

/// How the outfit that was last asked for stands. Until it is `worn`, the one before stays on.
struct WearerStatus {
    enum class State : std::uint8_t {
        bare,       ///< None was asked for.
        waiting,    ///< Its definition or one of its sources is missing.
        preparing,  ///< A `sync` will switch to it, or fail.
        failed,     ///< It is tried again when the request, its definition or one of its sources changes.
        worn,
    };

    State state = State::bare;
    Diagnostic reason{};                 ///< If `waiting` or `failed`.
    std::vector<Diagnostic> warnings{};  ///< Of the last mount, with its assembly, or of the last withdrawal.
};

/// One character, through changes of outfit and reloads of its sources. It owns an `Instance`, which each swap
/// replaces, and keeps the character's state while there is none.
class SINEW_API Wearer {
public:
    explicit Wearer(Wardrobe& wardrobe, WearerOptions options = {});
    Wearer(Wearer&& other) noexcept;
    Wearer& operator=(Wearer&& other) noexcept;
    ~Wearer();

    /// @name Asking for a change
    /// `sync` carries it out.
    /// @{

    /// Slots that were equipped stay so.
    void wear(std::string definition);
    /// Puts these garments and attachments in place of the definition's parts of that slot, or after all its parts
    /// if it has none there. No parts: the slot is empty.
    void equip(std::string slot, std::vector<Part> parts);
    /// The slot holds what the definition puts there again.
    void reset_slot(std::string_view slot) noexcept;
    /// @}

    /// Starts to prepare what was asked for, and switches to it if it is ready. Without an executor it always is.
    /// No other call mounts an instance. While nothing changes, it allocates nothing and takes no lock.
    void sync() noexcept;
    /// `sync`, then `Instance::update`. Without an instance, time passes all the same.
    void update(double seconds) noexcept;

    /// Null before the first outfit is ready, and while withdrawn. Valid until the next `sync`, `update`, or
    /// `publish`, `remove` or `undefine` of the wardrobe.
    [[nodiscard]] Instance* instance() noexcept;
    [[nodiscard]] const Instance* instance() const noexcept;
    /// What the instance was made from. Null when that is.
    [[nodiscard]] const AssemblyPtr& assembly() const noexcept;
    /// The outfit that was last mounted, with its slots as they were equipped. Null if there was none.
    [[nodiscard]] const Outfit* outfit() const noexcept;

    [[nodiscard]] const WearerStatus& status() const noexcept;
    /// Seconds that the character has lived, with an instance or without.
    [[nodiscard]] double clock() const noexcept;

private:
    std::unique_ptr<detail::WearerState> state_;
};

}  // namespace sinew
