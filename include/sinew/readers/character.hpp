#pragma once

#include <sinew/core/executor.hpp>
#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>
#include <sinew/readers/pack_options.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace sinew {

namespace detail {
class CharacterLoad;
}

struct CharacterOptions {
    float capsule_radius = 0.25F;  ///< Metres. See `make_capsule`.
    float capsule_height = 1.6F;
    /// Called once, with the model and its warnings or with the error, after the `Character` shows it.
    /// What it throws is ignored.
    std::function<void(const Result<ModelPtr>&)> on_done{};
    ReadOptions read{};  ///< Its file source and its readers must last until the job ends; their list is copied.
    PackOptions pack{};
};

/// A character whose model loads on the host's executor. It is a capsule until the whole pack has
/// arrived, and stays one if that fails. Any thread may call its functions, also from a callback.
///
/// Callbacks run inside the job, on the executor's thread. Destroying the character cancels the load and
/// waits for a callback that is running on another thread, but not for the job. After that no callback
/// is made, and a model that still arrives is released at once.
class SINEW_API Character {
public:
    enum class State : std::uint8_t { loading, ready, failed };

    /// Starts to load what `load_model` takes. Fails only if the capsule's size is impossible or the
    /// executor refuses the job. If the executor drops the job instead, the load ends as cancelled there.
    [[nodiscard]] static Result<Character> request(std::string_view address, const Executor& executor,
                                                   CharacterOptions options = {});

    /// A character that was moved from may only be assigned to or destroyed.
    Character(Character&& other) noexcept = default;
    Character& operator=(Character&& other) noexcept;
    ~Character();

    [[nodiscard]] State state() const;
    [[nodiscard]] ModelPtr model() const;  ///< Never null.
    [[nodiscard]] LoadProgress progress() const;
    [[nodiscard]] std::optional<Diagnostic> error() const;

    /// Makes a load that has not ended fail with `Code::cancelled`. Doesn't wait.
    void cancel() noexcept;

private:
    friend class detail::CharacterLoad;
    explicit Character(std::shared_ptr<detail::CharacterLoad> load) noexcept : load_(std::move(load)) {}

    std::shared_ptr<detail::CharacterLoad> load_;
};

/// A folder or base URL with one folder for each character id, which holds `model.pmx`, `terms.txt`, and
/// the textures at the paths that the model names. An id is one name, and no path leaves its folder.
/// Missing terms are treated as a missing texture is. Any thread may use it.
class SINEW_API CharacterLibrary {
public:
    explicit CharacterLibrary(std::string base) noexcept : base_(std::move(base)) {}

    /// Loads on this thread.
    [[nodiscard]] Result<ModelPtr> load(std::string_view id, const ReadOptions& options = {},
                                        const PackOptions& pack_options = {}) const;

    /// As `Character::request`. The character may outlive the library.
    [[nodiscard]] Result<Character> request(std::string_view id, const Executor& executor,
                                            CharacterOptions options = {}) const;

private:
    std::string base_;
};

}  // namespace sinew
