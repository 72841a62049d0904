#include "target/nvidia/roles.h"

#include "support/scan.h"
#include "target/nvidia/widths.h"

// Results stand first. An instruction's last operand is a source, unless it is the only one.
typedef enum {
  WRITES_NOTHING,
  WRITES_PREDICATES, // Up to two.
  WRITES_VALUE,      // One register, and the predicates on either side of it: "IADD3 R2, P0, P1, ...".
  WRITES_VALUES,     // Likewise up to two registers.
  WRITES_ALL,
} Results;

typedef struct SassFamily {
  SassAction action;
  Results results;
  WidthRule *width;
  const char *stems;
} SassFamily;

// An opcode that is not here may be one of these with a "U" before it, which works on uniform registers.
static const SassFamily FAMILIES[] = {
    {SASS_COMPUTES, WRITES_VALUE, one_word,
     "BMOV BMSK BREV CREDUX ELECT F2FP F2IP FADD FADD32I FFMA FFMA32I FHADD FHFMA FLO FMNMX FMNMX3"
     " FMUL FMUL32I FSEL FSET FSWZADD HADD2 HADD2_32I HFMA2_32I HMNMX2 HMUL2 HMUL2_32I HSET2 I2FP I2I "
     "I2IP IABS IADD32I IDP IDP4A IMUL32I ISCADD ISCADD32I LEA LOP LOP3 LOP32I MUFU P2R POPC PRMT QSPC"
     " R2UR REDUX S2R S2UR SGXT SHF SHFL SHL SHR UCLEA UP2UR UTCATOMSWS VABSDIFF VABSDIFF4 VHMNMX "
     "VIADD VIADDMNMX VIMNMX VIMNMX3 VOTE VOTEU"},
    {SASS_COMPUTES, WRITES_ALL, one_word, "B2R"},
    {SASS_COMPUTES, WRITES_VALUE, by_data_size, "IADD IADD3 IMNMX RPCMOV SEL"},
    {SASS_COMPUTES, WRITES_VALUE, by_matrix_move, "MOVM"},
    {SASS_MOVES, WRITES_VALUE, by_data_size, "LDC LDCU MOV MOV32I"},
    {SASS_MOVES, WRITES_VALUE, one_word, "HFMA2"},
    {SASS_MOVES, WRITES_VALUE, by_multiply, "IMAD"},
    {SASS_COMPUTES, WRITES_VALUE, by_multiply, "IMUL"},
    {SASS_MOVES, WRITES_VALUE, by_counter, "CS2R CS2UR"},
    {SASS_COMPUTES, WRITES_VALUE, two_words, "DADD DFMA DMNMX DMUL GETLMEMBASE LEPC"},
    {SASS_COMPUTES, WRITES_PREDICATES, two_words, "DSETP"},
    {SASS_COMPUTES, WRITES_PREDICATES, by_data_size, "ISETP"},
    {SASS_COMPUTES, WRITES_PREDICATES, one_word, "FCHK FSETP HSETP2 PLOP3 PSETP USETMAXREG"},
    {SASS_COMPUTES, WRITES_VALUE, by_conversion, "F2F F2I FRND I2F"},
    {SASS_COMPUTES, WRITES_VALUE, by_packing, "FADD2 FFMA2 FMUL2"},
    {SASS_COMPUTES, WRITES_VALUE, by_match, "MATCH"},
    {SASS_UPDATES, WRITES_VALUE, by_barrier, "SYNCS"},
    {SASS_COMPUTES, WRITES_VALUE, by_warp_matrix, "BMMA DMMA HMMA IMMA OMMA QMMA"},
    {SASS_COMPUTES, WRITES_VALUE, by_group_matrix, "BGMMA HGMMA IGMMA QGMMA"},
    {SASS_LOADS, WRITES_VALUES, by_data_size, "LD LDG LDGMC LDL LDS"},
    {SASS_STORES, WRITES_NOTHING, by_data_size, "ST STAS STG STL STS"},
    {SASS_UPDATES, WRITES_VALUE, by_data_size, "ATOM ATOMG ATOMS"},
    {SASS_UPDATES, WRITES_NOTHING, by_data_size, "RED REDAS REDG"},
    {SASS_LOADS, WRITES_VALUE, by_matrix_count, "LDSM"},
    {SASS_STORES, WRITES_NOTHING, by_matrix_count, "STSM"},
    {SASS_LOADS, WRITES_VALUE, by_tensor_memory, "LDT LDTM"},
    {SASS_STORES, WRITES_NOTHING, by_tensor_memory, "STT STTM"},
    {SASS_LOADS, WRITES_VALUES, by_texture, "TEX TLD TLD4 TMML TXD TXQ"},
    {SASS_LOADS, WRITES_VALUE, by_surface, "SULD"},
    {SASS_STORES, WRITES_NOTHING, by_surface, "SUST"},
    {SASS_UPDATES, WRITES_VALUE, by_surface, "SUATOM"},
    {SASS_UPDATES, WRITES_NOTHING, by_surface, "SURED"},
    {SASS_UPDATES, WRITES_NOTHING, one_word, "LDGSTS UBLKCP UBLKRED UMEMSETS UTCCP UTMALDG UTMAREDG UTMASTG"},
    {SASS_COMPUTES, WRITES_NOTHING, one_word,
     "ACQBULK ACQSHMINIT ARRIVES BAR BPT BREAK BSSY BSYNC CCTL CCTLL CCTLT CGAERRBAR DEPBAR "
     "ENDCOLLECTIVE ERRBAR FENCE LDGDEPBAR MEMBAR NANOSLEEP NANOTRAP NOP PMTRIG PREEXIT R2B R2P "
     "SETCTAID UBLKPF UCGABAR_ARV UCGABAR_WAIT UGETNEXTWORKID UR2UP USETSHMSZ UTCBAR UTCHMMA UTCIMMA "
     "UTCOMMA UTCQMMA UTCSHIFT UTMACCTL UTMACMDFLUSH UTMAPF UVIRTCOUNT WARPGROUP WARPGROUPSET WARPSYNC"
     " YIELD"},
    {SASS_COMPUTES, WRITES_NOTHING, two_words, "SETLMEMBASE"},
    {SASS_BRANCHES, WRITES_NOTHING, one_word, "BRA JMP"},
    {SASS_BRANCHES_BY_TABLE, WRITES_NOTHING, two_words, "BRX BRXU JMX JMXU"},
    {SASS_CALLS, WRITES_NOTHING, two_words, "CALL"},
    {SASS_RETURNS, WRITES_NOTHING, two_words, "RET"},
    {SASS_EXITS, WRITES_NOTHING, one_word, "EXIT KILL RTT"},
};

static const SassFamily UNKNOWN = {SASS_UNKNOWN, WRITES_VALUE, by_data_size, ""};

static const SassFamily *family_listing(Text stem) {
  for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
    if (is_listed(stem, FAMILIES[i].stems))
      return &FAMILIES[i];
  return NULL;
}

static const SassFamily *find_family(SassOpcodes *opcodes, Text stem) {
  Id known = name_map_get(&opcodes->family_by_stem, stem);
  if (known != NO_ID)
    return known < COUNT_OF(FAMILIES) ? &FAMILIES[known] : &UNKNOWN;
  Text plain = stem;
  const SassFamily *family = family_listing(stem);
  if (!family && eat_char(&plain, 'U'))
    family = family_listing(plain);
  name_map_set(&opcodes->family_by_stem, stem, family ? (Id)(family - FAMILIES) : COUNT_OF(FAMILIES));
  return family ? family : &UNKNOWN;
}

bool is_sass_opcode(Text stem) {
  return family_listing(stem) || (eat_char(&stem, 'U') && family_listing(stem));
}

static bool is_predicate(const SassRegister *reg) {
  return reg->file == SASS_P || reg->file == SASS_UP;
}

static void mark_results(SassInstruction *instruction, Results results) {
  uint32_t values = results >= WRITES_VALUES ? 2 : results == WRITES_VALUE, predicates = results ? 2 : 0;
  for (uint32_t i = 0; i < instruction->register_count; i++) {
    SassRegister *reg = &instruction->registers[i];
    uint32_t *left = is_predicate(reg) ? &predicates : &values;
    if (reg->operand != i || reg->in_brackets || !*left ||
        (i && i + 1 == instruction->operand_count && results != WRITES_ALL))
      return;
    --*left;
    reg->written = true;
  }
}

SassAction find_sass_roles(SassOpcodes *opcodes, SassInstruction *instruction) {
  Text modifiers = instruction->opcode;
  const SassFamily *family = find_family(opcodes, take_until(&modifiers, '.'));
  mark_results(instruction, family->results);
  uint32_t predicates = 0;
  for (uint32_t i = 0; i < instruction->register_count; i++) {
    SassRegister *reg = &instruction->registers[i];
    predicates += is_predicate(reg);
    reg->read = !reg->written || family == &UNKNOWN;
    reg->width = reg->is_constant || is_predicate(reg) ? 1
                 : reg->in_brackets
                     ? address_width(instruction, reg)
                     : family->width(instruction, reg, reg->operand - MIN(predicates, reg->operand));
  }
  return family->action;
}
