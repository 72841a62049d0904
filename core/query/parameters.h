// The table of queries. Each declares its parameters, and its arguments are checked against them before it
// runs: a malformed or missing one refuses the request, and one of another name is ignored with a warning.
//   {"sources", answer_sources, {FUNCTION_PARAMETERS, PARAMETERS({"row", PARAMETER_NUMBER, .required =
//   true})}}
#ifndef NEXTUSE_QUERY_PARAMETERS_H
#define NEXTUSE_QUERY_PARAMETERS_H

#include "support/array.h"

typedef enum {
  PARAMETER_FLAG,    // "1", "true", "0" or "false".
  PARAMETER_NUMBER,  // A whole number.
  PARAMETER_NUMBERS, // "3,1,4", or none.
  PARAMETER_CHOICE,  // One of `choices`.
  PARAMETER_LIMITS,  // "vgpr=96,sgpr=80". The query checks the names.
  PARAMETER_TEXT,
} ParameterKind;

typedef struct {
  const char *name;
  ParameterKind kind;
  bool required;
  uint32_t least, most; // Of a number; a `most` of 0 is no limit.
  const char *choices;  // With a space between them.
  const char *example;  // A value that makes sense, where the above do not tell one. Tests ask with it.
} Parameter;

// A list of them ends in one without a name.
#define PARAMETERS(...) ((const Parameter[]){__VA_ARGS__, {0}})

enum { MOST_PARAMETER_LISTS = 5 };

typedef struct Request Request;

typedef struct {
  const char *name;
  void (*answer)(Request *request);
  const Parameter *parameters[MOST_PARAMETER_LISTS]; // Several lists, so that queries can share them.
} Query;

// These give NULL when there is none.
const Query *query_at(size_t index);
const Query *find_query(const char *name);
const Parameter *parameter_at(const Query *query, size_t index);
const Parameter *find_parameter(const Query *query, const char *name);

// Each table ends in an entry without a name. queries.c lists them.
extern const Query FUNCTION_QUERIES[], VERDICT_QUERIES[], SPILL_QUERIES[], FORMAT_QUERIES[], GRAPH_QUERIES[],
    FILL_QUERIES[], EXPORT_QUERIES[], BUDGET_QUERIES[], COMPARISON_QUERIES[], BINARY_QUERIES[], FIX_QUERIES[],
    EXCERPT_QUERIES[];

#endif
