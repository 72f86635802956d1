#include "runtime/bound_clip.hpp"

#include "src/rebuild.hpp"
#include "src/report.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <mutex>
#include <unordered_set>

namespace sinew {
namespace detail {

/// The clips that have been bound to one model, for as long as each clip lives.
class BindingCache {
public:
    static constexpr auto kind = DerivedData::Kind::bindings;

    explicit BindingCache(const Model& /*model*/) {}

    std::shared_ptr<const BoundClip> bind(const Model& model, const ClipPtr& clip) const {
        const std::scoped_lock lock{mutex_};
        auto found = bound_.find(clip);
        if (found == bound_.end()) {
            drop_expired();
            found = bound_.emplace(clip, std::make_shared<const BoundClip>(model, *clip)).first;
        }
        return found->second;
    }

private:
    /// A sweep reads every entry, so many entries are swept only as often as they grow by a sixty-fourth.
    void drop_expired() const noexcept {
        if (++binds_since_sweep_ * 64 >= bound_.size()) {
            binds_since_sweep_ = 0;
            std::erase_if(bound_, [](const auto& entry) { return entry.first.expired(); });
        }
    }

    mutable std::mutex mutex_;
    mutable std::size_t binds_since_sweep_ = 0;
    // Keyed by owner, which unlike an address can't be reused while its entry is here.
    mutable std::map<std::weak_ptr<const Clip>, std::shared_ptr<const BoundClip>, std::owner_less<>> bound_;
};

}  // namespace detail

namespace {

void prepare_formulas(const KeyVector& vector, FormulaState& state) {
    for (const KeyValue& value : vector) {
        if (value.formula) {
            state.prepare(*value.formula);
        }
    }
}

}  // namespace

Binding::Binding(const Model& model, ClipPtr clip) : clip_(std::move(clip)) {
    assert(clip_);
    bound_ = detail::DerivedData::get<detail::BindingCache>(model).bind(model, clip_);
}

std::size_t Binding::matched_channels() const noexcept { return bound_->matched_channels; }

const std::vector<std::string>& Binding::unmatched() const noexcept { return bound_->unmatched; }

void Binding::prepare(FormulaState& state) const {
    for (const detail::BoundClip::Computed& computed : bound_->computed) {
        if (const auto* const keyframes = std::get_if<Keyframes>(&computed.channel->source)) {
            for (const Keyframe& key : keyframes->keys) {
                prepare_formulas(key.value, state);
                if (key.after) {
                    prepare_formulas(*key.after, state);
                }
            }
        }
    }
}

Result<ModelPtr> with_numbers(const ModelPtr& model, const ClipLibrary& clips) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        detail::require_given(model, "model");
        std::vector<std::string> numbers = model->numbers();
        std::unordered_set<std::string_view> known{model->numbers().begin(), model->numbers().end()};
        for (const std::string_view name : clips.names()) {
            for (const Channel& channel : clips.find(name)->channels()) {
                if (channel.property == Property::number && known.insert(channel.target.name).second) {
                    numbers.push_back(channel.target.name);
                }
            }
        }
        if (numbers.size() == model->numbers().size()) {
            return model;
        }
        ModelBuilder builder = model->edit();
        builder.numbers = std::move(numbers);
        return report.take(detail::rebuild(std::move(builder)));
    });
}

}  // namespace sinew
