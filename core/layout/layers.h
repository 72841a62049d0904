// The first step of a layout: how far down each block goes, and which way is straight on.
#ifndef NEXTUSE_LAYOUT_LAYERS_H
#define NEXTUSE_LAYOUT_LAYERS_H

#include "flow/flow.h"

typedef struct {
  uint32_t count;
  uint32_t *of_block;
  Groups blocks;         // By layer.
  uint32_t *loop_bottom; // For each loop, its last layer. Whatever it exits to lies lower.
  Id *loop_follower;     // For each loop, the highest block that it exits to in the loop around it, or NO_ID.
  Id *straight_on;       // For each block, the successor to draw right under it, or NO_ID.
  // For each block, where the way straight on from it first meets a way from elsewhere, or NO_ID.
  Id *meeting;
  bool *is_join; // For each block, whether several edges come down to it.
} Layers;

Layers find_layers(Arena *arena, const Flow *flow);

static inline bool runs_down(const Layers *layers, Id from, Id to) {
  return layers->of_block[from] < layers->of_block[to];
}

#endif
