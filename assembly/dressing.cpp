#include "assembly/dressing.hpp"

#include "src/report.hpp"

namespace sinew::detail {
namespace {

std::vector<std::string_view> source_keys(const Outfit& outfit) {
    std::vector<std::string_view> keys{outfit.body.source};
    for (const Part& part : outfit.parts) {
        keys.emplace_back(part.source);
    }
    return keys;
}

}  // namespace

/// All that a task touches, so it needs neither the wardrobe nor the wearer.
class Dressing::Preparation {
public:
    Preparation(ChoicePtr choice, std::vector<PublicationPtr> sources, std::shared_ptr<AssemblyCache> cache)
        : choice_(std::move(choice)), sources_(std::move(sources)), cache_(std::move(cache)) {}

    void run() noexcept {
        result_ = guarded(Report{}, [this](Report& report) {
            std::vector<Source> sources;
            sources.reserve(sources_.size());
            for (const PublicationPtr& publication : sources_) {
                sources.push_back(publication->source);
            }
            return report.take(cache_->get(choice_->outfit, sources));
        });
        // A removal that came just before the request reached the cache found nothing there to drop.
        for (const PublicationPtr& publication : sources_) {
            if (publication->is_removed) {
                cache_->invalidate(publication->source.key, publication->source.revision);
            }
        }
        // Its thread may keep this a moment longer than the wearer does.
        sources_.clear();
        is_done_ = true;
    }

    [[nodiscard]] std::optional<Result<AssemblyPtr>> take_result() noexcept {
        return is_done_ ? std::move(result_) : std::nullopt;
    }

private:
    ChoicePtr choice_;
    std::vector<PublicationPtr> sources_;
    std::shared_ptr<AssemblyCache> cache_;
    std::optional<Result<AssemblyPtr>> result_;
    std::atomic<bool> is_done_ = false;
};

void Dressing::review(const WardrobeState& wardrobe) {
    std::vector<PublicationPtr> sources;
    std::vector<std::uint64_t> generations;
    for (const std::string_view key : source_keys(choice_->outfit)) {
        PublicationPtr publication = find_by_key(wardrobe.sources, key);
        if (!publication) {
            generations_.clear();
            conclude(State::waiting, {Code::unknown_name, {}, "source " + quote(key), "it is not published"});
            return;
        }
        generations.push_back(publication->source.revision);
        sources.push_back(std::move(publication));
    }
    if (generations != generations_) {
        preparation_ = std::make_shared<Preparation>(choice_, std::move(sources), wardrobe.cache);
        generations_ = std::move(generations);
        is_handed_over_ = false;
        state_ = State::preparing;
        reason_ = {};
    }
}

std::optional<Result<AssemblyPtr>> Dressing::poll(const WardrobeState& wardrobe) {
    if (!std::exchange(is_handed_over_, true)) {
        const auto task = [wanted = std::weak_ptr{preparation_}] {
            if (const std::shared_ptr<Preparation> preparation = wanted.lock()) {
                preparation->run();
            }
        };
        if (wardrobe.executor) {
            wardrobe.executor(task);
        } else {
            task();
        }
    }
    return preparation_->take_result();
}

void Dressing::conclude(State state, Diagnostic reason) noexcept {
    preparation_.reset();
    state_ = state;
    reason_ = std::move(reason);
}

}  // namespace sinew::detail
