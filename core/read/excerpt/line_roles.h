// A first sorting of a text's lines, by what was read from them and by how they look. It knows no reader:
// what it cannot place is left to excerpt.c, which asks the readers whether they miss it.
#ifndef NEXTUSE_READ_EXCERPT_LINE_ROLES_H
#define NEXTUSE_READ_EXCERPT_LINE_ROLES_H

#include "read/find/input.h"

// From the least to the most that is kept.
typedef enum {
  ROLE_BLANK,
  ROLE_UNWANTED, // Of a function that was not asked for.
  ROLE_FOREIGN,  // Perhaps another program's. Only the words that a reader needs are kept.
  ROLE_OPTIONAL, // A compiler's, kept if a reader needs it.
  ROLE_KEPT,
} LineRole;

typedef struct LineRoles LineRoles;

LineRoles *line_roles_new(Arena *arena, const Input *input, uint32_t line_count);
// Call it for each function that is wanted. `function` is NULL for one that has errors.
void want_function(LineRoles *roles, const FunctionSource *source, const Function *function);
// By line number. Unless `is_whole`, nothing is kept for the reader's comfort alone.
const LineRole *settle_roles(LineRoles *roles, bool is_whole);

#endif
