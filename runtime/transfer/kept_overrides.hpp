#pragma once

#include "runtime/transfer/pairing.hpp"
#include "src/report.hpp"

#include <sinew/runtime/instance.hpp>

#include <array>

namespace sinew::detail {

/// What the host has laid over an instance's pose and materials, without the model.
class KeptOverrides {
public:
    KeptOverrides(const Model& model, const Pose& pose, std::span<const MaterialOverride> materials);

    /// Writes the channels that the model has into a pose of it.
    void write(const Model& model, Pose& pose, Report& report) const;
    /// One for each of the model's materials, or none at all.
    [[nodiscard]] std::vector<MaterialOverride> materials(const Model& model, Report& report) const;

private:
    struct Value {
        std::size_t item = 0;
        std::array<float, 4> components{};
    };

    /// The written channels of one property.
    struct Row {
        Property property = Property::translation;
        Names items{};
        std::vector<Value> values{};
    };

    std::vector<Row> rows_;
    std::vector<MaterialOverride> materials_;
    Names material_names_;
    Names texture_names_;
};

}  // namespace sinew::detail
