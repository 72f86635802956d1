#pragma once

#include "skinner.hpp"

/// Draws one model's posed vertices with their base colours and textures, under one light.
class Painter {
public:
    Painter(sinew::ModelPtr model, const Skinner& skinner);

    void draw(const sinew::FrameData& frame, const glm::mat4& world_to_clip) const;

private:
    sinew::ModelPtr model_;
    GLuint program_;
    GLuint vertex_array_ = 0;
    GLuint white_;
    std::vector<GLuint> textures_;  ///< One for each of the model's.
};
