#include "runtime/transfer/pairing.hpp"

#include <map>
#include <string_view>

namespace sinew::detail {

Pairing::Pairing(Names old_names, const Names& new_names)
    : old_names_(std::move(old_names)), targets_(old_names_.size()), new_count_(new_names.size()) {
    std::multimap<std::string_view, std::size_t> unpaired;
    for (std::size_t index = 0; index < new_names.size(); ++index) {
        if (index < old_names_.size() && old_names_[index] == new_names[index]) {
            targets_[index] = index;
        } else {
            unpaired.emplace(new_names[index], index);
        }
    }
    for (std::size_t index = 0; index < old_names_.size(); ++index) {
        const auto first = targets_[index] ? unpaired.end() : unpaired.lower_bound(old_names_[index]);
        if (first != unpaired.end() && first->first == old_names_[index]) {
            targets_[index] = first->second;
            unpaired.erase(first);
        }
    }
}

}  // namespace sinew::detail
