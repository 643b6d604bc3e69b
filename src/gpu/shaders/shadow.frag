// Opaque shadow casters. SDL wants a fragment shader even where only depth is written.
#version 450

void main() {
}
