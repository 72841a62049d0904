// Inputs that the tests of several exports share.

export const mirFunction = (name, body) => `---\nname: ${name}\ntracksRegLiveness: true\nbody: |${body}...\n`;

/** The VGPR peak is 5, at line 15. */
export const LOOP = mirFunction(
  "total",
  `
  bb.0:
    successors: %bb.1
    liveins: $vgpr0_vgpr1, $vgpr2
    %0:vreg_64 = COPY $vgpr0_vgpr1
    %1:vgpr_32 = COPY $vgpr2
    %2:vgpr_32 = V_MOV_B32_e32 0, implicit $exec

  bb.1:
    successors: %bb.1, %bb.2
    %3:vgpr_32 = PHI %2, %bb.0, %4, %bb.1
    %5:vgpr_32 = GLOBAL_LOAD_DWORD %0, 0, 0, implicit $exec
    %4:vgpr_32 = V_ADD_U32_e64 %3, %5, 0, implicit $exec
    S_CBRANCH_SCC1 %bb.1, implicit undef $scc

  bb.2:
    S_ENDPGM 0, implicit %4, implicit %1
`,
);

const yamlString = (text) =>
  `"${text.replace(/[^\w ]/gu, (character) => `\\U${character.codePointAt(0).toString(16).padStart(8, "0")}`)}"`;

/** A function whose name is `name`, with `string` in its inline assembly. */
export const withNames = (name, string) =>
  mirFunction(
    yamlString(name),
    `
  bb.0:
    %0:vgpr_32 = IMPLICIT_DEF
    INLINEASM &"${string}", 1
    S_ENDPGM 0, implicit %0
`,
  );
