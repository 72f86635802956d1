#include <sinew/core/clip_library.hpp>

namespace sinew {

void ClipLibrary::set(std::string name, ClipPtr clip) {
    Clips changed = clips_ ? *clips_ : Clips{};
    if (clip) {
        changed.insert_or_assign(std::move(name), std::move(clip));
    } else {
        changed.erase(name);
    }
    clips_ = std::make_shared<const Clips>(std::move(changed));
}

void ClipLibrary::add(std::span<const ClipPtr> clips, std::string_view prefix) {
    Clips changed = clips_ ? *clips_ : Clips{};
    for (const ClipPtr& clip : clips) {
        if (clip) {
            changed.insert_or_assign(std::string{prefix} + clip->name(), clip);
        }
    }
    clips_ = std::make_shared<const Clips>(std::move(changed));
}

ClipPtr ClipLibrary::find(std::string_view name) const noexcept {
    if (!clips_) {
        return nullptr;
    }
    const auto found = clips_->find(name);
    return found != clips_->end() ? found->second : nullptr;
}

std::vector<std::string_view> ClipLibrary::names() const {
    std::vector<std::string_view> names;
    if (clips_) {
        for (const auto& [name, clip] : *clips_) {
            names.emplace_back(name);
        }
    }
    return names;
}

}  // namespace sinew
