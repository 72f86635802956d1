#include <sinew/readers/character.hpp>

#include "readers/address.hpp"

#include <sinew/core/capsule.hpp>
#include <sinew/readers/load.hpp>

#include <mutex>

namespace sinew {
namespace detail {

/// What a character shares with the job that loads it.
class CharacterLoad {
public:
    using Loader = std::function<Result<ModelPtr>(const ReadOptions&, const PackOptions&)>;

    struct Shown {
        Character::State state = Character::State::loading;
        ModelPtr model{};
        LoadProgress progress{};
        std::optional<Diagnostic> error{};
    };

    CharacterLoad(std::string_view name, Loader loader, CharacterOptions options, ModelPtr capsule)
        : name_(printable_address(name)),
          loader_(std::move(loader)),
          options_(std::move(options)),
          readers_(options_.read.readers.begin(), options_.read.readers.end()),
          shown_{.model = std::move(capsule)} {
        options_.read.readers = readers_;
    }

    static Character start(std::string_view name, Loader loader, const Executor& executor, CharacterOptions options);

    template <class Field>
    [[nodiscard]] Field get(Field Shown::*field) const {
        const std::lock_guard lock{shown_mutex_};
        return shown_.*field;
    }

    void cancel() noexcept { stop_.request_stop(); }

    /// The character has gone.
    void abandon() noexcept {
        {
            const std::lock_guard callbacks{callback_mutex_};
            is_over_ = true;
        }
        cancel();  // Only now, or the job might report the cancellation first.
        const std::lock_guard lock{shown_mutex_};
        shown_.model = nullptr;
    }

private:
    /// Ends the load when the last copy of its job is destroyed, in case that never ran.
    class Job {
    public:
        explicit Job(std::shared_ptr<CharacterLoad> load) noexcept : load_(std::move(load)) {}
        Job(const Job&) = delete;
        Job& operator=(const Job&) = delete;
        ~Job() {
            quietly([&] { load_->finish(load_->cancellation("the executor dropped the load")); });
        }

        void run() noexcept {
            quietly([&] {
                load_->finish(
                    guarded(Report{load_->name_}, [&](Report& report) { return report.take(load_->load()); }));
            });
        }

    private:
        /// No exception gets to the executor, which has nobody to tell.
        template <class Work>
        static void quietly(const Work& work) noexcept {
            static_cast<void>(guarded(Report{}, [&](Report&) {
                work();
                return Done{};
            }));
        }

        std::shared_ptr<CharacterLoad> load_;
    };

    [[nodiscard]] Diagnostic cancellation(const char* cause) const {
        return {.code = Code::cancelled, .file = name_, .cause = cause};
    }

    Result<ModelPtr> load() {
        const std::stop_callback follow_host{options_.pack.stop_token, [this] { cancel(); }};
        PackOptions pack = options_.pack;
        pack.stop_token = stop_.get_token();
        pack.on_missing_texture = [this](std::string_view path) { call(options_.pack.on_missing_texture, path); };
        pack.on_progress = [this](const LoadProgress& progress) {
            {
                const std::lock_guard lock{shown_mutex_};
                shown_.progress = progress;
            }
            call(options_.pack.on_progress, progress);
        };
        return loader_(options_.read, pack);
    }

    template <class Callback, class Argument>
    void call(const Callback& callback, const Argument& argument) {
        const std::lock_guard callbacks{callback_mutex_};
        if (callback && !is_over_) {
            callback(argument);
        }
    }

    void finish(Result<ModelPtr> result) {
        const std::lock_guard callbacks{callback_mutex_};
        if (std::exchange(is_over_, true)) {
            return;
        }
        if (result && stop_.stop_requested()) {
            result = cancellation("the load was cancelled");
        }
        show(result);
        if (const auto on_done = std::exchange(options_.on_done, nullptr)) {
            on_done(result);
        }
    }

    void show(const Result<ModelPtr>& result) {
        const std::lock_guard lock{shown_mutex_};
        shown_.state = result ? Character::State::ready : Character::State::failed;
        if (result) {
            shown_.model = *result;
        } else {
            shown_.error = result.error();
        }
    }

    std::string name_;
    Loader loader_;
    CharacterOptions options_;
    std::vector<const FormatReader*> readers_;  // The host's list may be gone before the job runs.
    std::stop_source stop_;

    // Held through each callback, and taken before the other. A callback may destroy its character.
    std::recursive_mutex callback_mutex_;
    bool is_over_ = false;

    mutable std::mutex shown_mutex_;
    Shown shown_;
};

Character CharacterLoad::start(std::string_view name, Loader loader, const Executor& executor,
                               CharacterOptions options) {
    if (!executor) {
        fail(Code::invalid_argument, {}, "the executor is empty");
    }
    ModelPtr capsule = Report{}.take(make_capsule(options.capsule_radius, options.capsule_height));
    const auto load = std::make_shared<CharacterLoad>(name, std::move(loader), std::move(options), std::move(capsule));
    // In this order, so that if the executor throws the character goes before the job, and nothing is called.
    const auto job = std::make_shared<Job>(load);
    Character character{load};
    executor([job] { job->run(); });
    return character;
}

}  // namespace detail

using detail::CharacterLoad;

Result<Character> Character::request(std::string_view address, const Executor& executor, CharacterOptions options) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        return CharacterLoad::start(address, std::bind_front(load_model, std::string{address}), executor,
                                    std::move(options));
    });
}

Result<Character> CharacterLibrary::request(std::string_view id, const Executor& executor,
                                            CharacterOptions options) const {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        return CharacterLoad::start(id, std::bind_front(&CharacterLibrary::load, *this, std::string{id}), executor,
                                    std::move(options));
    });
}

Character& Character::operator=(Character&& other) noexcept {
    const Character replaced{std::exchange(load_, std::move(other.load_))};
    return *this;
}

Character::~Character() {
    if (load_) {
        load_->abandon();
    }
}

Character::State Character::state() const { return load_->get(&CharacterLoad::Shown::state); }
ModelPtr Character::model() const { return load_->get(&CharacterLoad::Shown::model); }
LoadProgress Character::progress() const { return load_->get(&CharacterLoad::Shown::progress); }
std::optional<Diagnostic> Character::error() const { return load_->get(&CharacterLoad::Shown::error); }
void Character::cancel() noexcept { load_->cancel(); }

}  // namespace sinew
