// Sprites: flat shapes that are blended, in order, over the finished picture. For C and GLSL, like records.h.
#ifndef SANDTABLE_SHADING_SPRITE_RECORDS_H
#define SANDTABLE_SHADING_SPRITE_RECORDS_H

#include <sandtable/lanes/scalars.h>

// Lengths are in pixels. Colours are bytes as the target has them: red lowest, and straight alpha highest.
STRUCT(Sprite) {
    word4 bounds; // The pixels that it may touch, within the picture: left, top, and the ends of both ranges.
    word4 look;   // x is a SPRITE_ kind. That says what the rest of this, and the next two, hold.
    float4 place, detail;
};

// look: fill, border. place: left, top, width, height. detail: the border's width.
#define SPRITE_BOX 0

// One or two gauges in a dark frame. look: their colours, the frame's width. place: as for a box.
// detail: their filled lengths, the pitch of the first one's segments or 0, and how far down the first one ends.
#define SPRITE_GAUGES 1

// look: up to three glyphs, with a bit for each dot, in rows from the top left. place: left, top, a dot's size.
#define SPRITE_GLYPHS 2
#define GLYPH_WIDTH 4
#define GLYPH_HEIGHT 7

// look: fill, outline, a SHAPE_. place: the centre, half the size, the outline's width.
#define SPRITE_SHAPE 3

// A part of the packet's sprite texture. look: a tint. place: the centre. detail: u and v there, and per pixel.
#define SPRITE_TEXTURED 4

// An outline on level ground, which the scene may hide. look: its colour, and whether it is the corners of a
// rectangle rather than a circle. place: the centre in the world, and the line's width. detail: x and z of its
// first axis, and its half sizes in metres.
#define SPRITE_RING 5

// Points at some distance from a segment. look: their colour. place: its ends. detail: the distance, half a width.
#define SPRITE_STROKE 6

// The packet's layer, under the fog. look: its width and height. place and detail take a pixel, times x and y and
// plus z and w, to texels and to the world's x and z.
#define SPRITE_LAYER 7

// A shape on whatever ground the visibility buffer has. look: its colour, a DRAPED_ shape, and the opacity inside,
// of 255. place: as for a ring, but y is where a line's dashes start. detail: x and z of its axis, its radius or
// half its length, and a line's metres from dash to dash, or 0.
#define SPRITE_DRAPED 8
#define DRAPED_CIRCLE 0
#define DRAPED_LINE 1
#define DRAPED_SQUARE 2

// As sand_Icon.
#define SHAPE_CIRCLE 1
#define SHAPE_SQUARE 2
#define SHAPE_DIAMOND 3
#define SHAPE_TRIANGLE 4
#define SHAPE_HEXAGON 5
#define SHAPE_CROSS 6
#define SHAPE_STAR 7
#define SHAPE_CHEVRON 8

#endif
