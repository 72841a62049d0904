// A function's table for a review, in GitHub's Markdown.
#ifndef NEXTUSE_WRITE_TEXT_MARKDOWN_H
#define NEXTUSE_WRITE_TEXT_MARKDOWN_H

#include "distance/model.h"

// `arena` is for scratch.
void put_markdown_function(Buffer *out, Arena *arena, Model *model);

#endif
