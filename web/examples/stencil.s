	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 6
	.text
	.protected	stencil                 ; -- Begin function stencil
	.globl	stencil
	.p2align	8
	.type	stencil,@function
stencil:                                ; @stencil
.Lfunc_begin0:
	.file	0 "." "stencil.hip" md5 0x7ad270f46739a9a19460e035a8c31dee
	.cfi_sections .debug_frame
	.cfi_startproc
; %bb.0:
	.file	1 "/opt/rocm/include/hip/amd_detail" "amd_hip_runtime.h" md5 0xf3ac153f6fbc746611d9adb666a6ab03
	.loc	1 259 58 prologue_end           ; /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:259:58 @[ /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:287:27 @[ stencil.hip:8:11 ] ]
	s_load_dwordx4 s[4:7], s[0:1], 0x0
.Ltmp0:
	.loc	1 264 58                        ; /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:264:58 @[ /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:296:27 @[ stencil.hip:8:24 ] ]
	s_load_dword s3, s[0:1], 0x24
.Ltmp1:
	.loc	1 259 58                        ; /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:259:58 @[ /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:287:27 @[ stencil.hip:8:11 ] ]
	s_load_dwordx2 s[8:9], s[0:1], 0x10
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v2, s4
.Ltmp2:
	.loc	1 264 58                        ; /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:264:58 @[ /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:296:27 @[ stencil.hip:8:24 ] ]
	s_and_b32 s0, s3, 0xffff
.Ltmp3:
	.loc	0 8 22                          ; stencil.hip:8:22
	s_mul_i32 s2, s2, s0
	.loc	0 8 35 is_stmt 0                ; stencil.hip:8:35
	v_add_u32_e32 v0, s2, v0
	v_mul_lo_u32 v126, v0, 36
.Ltmp4:
	.loc	1 259 58 is_stmt 1              ; /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:259:58 @[ /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:287:27 @[ stencil.hip:8:11 ] ]
	v_mov_b32_e32 v3, s5
.Ltmp5:
	.loc	0 12 12                         ; stencil.hip:12:12
	v_ashrrev_i32_e32 v127, 31, v126
	v_lshl_add_u64 v[120:121], v[126:127], 4, v[2:3]
	global_load_dwordx4 v[0:3], v[120:121], off offset:48
	global_load_dwordx4 v[18:21], v[120:121], off offset:32
	global_load_dwordx4 v[4:7], v[120:121], off offset:16
	global_load_dwordx4 v[30:33], v[120:121], off
	global_load_dwordx4 v[34:37], v[120:121], off offset:112
	global_load_dwordx4 v[38:41], v[120:121], off offset:96
	global_load_dwordx4 v[42:45], v[120:121], off offset:80
	global_load_dwordx4 v[46:49], v[120:121], off offset:64
	global_load_dwordx4 v[50:53], v[120:121], off offset:176
	global_load_dwordx4 v[54:57], v[120:121], off offset:160
	global_load_dwordx4 v[58:61], v[120:121], off offset:144
	global_load_dwordx4 v[62:65], v[120:121], off offset:128
	global_load_dwordx4 v[66:69], v[120:121], off offset:240
	global_load_dwordx4 v[70:73], v[120:121], off offset:224
	.loc	0 13 21                         ; stencil.hip:13:21
	s_cmp_lt_i32 s8, 1
	.loc	0 12 12                         ; stencil.hip:12:12
	s_waitcnt vmcnt(13)
	scratch_store_dwordx4 off, v[0:3], off offset:16 ; 16-byte Folded Spill
	global_load_dwordx4 v[0:3], v[120:121], off offset:208
	s_waitcnt vmcnt(0)
	scratch_store_dwordx4 off, v[0:3], off offset:96 ; 16-byte Folded Spill
	global_load_dwordx4 v[22:25], v[120:121], off offset:192
	global_load_dwordx4 v[90:93], v[120:121], off offset:304
	global_load_dwordx4 v[110:113], v[120:121], off offset:288
	s_nop 0
	global_load_dwordx4 v[0:3], v[120:121], off offset:272
	s_waitcnt vmcnt(0)
	scratch_store_dwordx4 off, v[0:3], off offset:144 ; 16-byte Folded Spill
	global_load_dwordx4 v[12:15], v[120:121], off offset:256
	global_load_dwordx4 v[86:89], v[120:121], off offset:368
	global_load_dwordx4 v[106:109], v[120:121], off offset:352
	global_load_dwordx4 v[8:11], v[120:121], off offset:336
	global_load_dwordx4 v[26:29], v[120:121], off offset:320
	global_load_dwordx4 v[82:85], v[120:121], off offset:432
	global_load_dwordx4 v[102:105], v[120:121], off offset:416
	global_load_dwordx4 v[0:3], v[120:121], off offset:400
	s_waitcnt vmcnt(0)
	scratch_store_dwordx4 off, v[0:3], off offset:128 ; 16-byte Folded Spill
	global_load_dwordx4 v[0:3], v[120:121], off offset:384
	s_waitcnt vmcnt(0)
	scratch_store_dwordx4 off, v[0:3], off  ; 16-byte Folded Spill
	global_load_dwordx4 v[78:81], v[120:121], off offset:496
	global_load_dwordx4 v[98:101], v[120:121], off offset:480
	s_nop 0
	global_load_dwordx4 v[0:3], v[120:121], off offset:464
	global_load_dwordx4 v[74:77], v[120:121], off offset:448
	s_waitcnt vmcnt(0)
	scratch_store_dwordx4 off, v[74:77], off offset:112 ; 16-byte Folded Spill
	global_load_dwordx4 v[74:77], v[120:121], off offset:560
	s_nop 0
	global_load_dwordx4 v[94:97], v[120:121], off offset:544
	global_load_dwordx4 v[114:117], v[120:121], off offset:528
	global_load_dwordx4 v[122:125], v[120:121], off offset:512
	.loc	0 13 3                          ; stencil.hip:13:3
	s_cbranch_scc1 .LBB0_4
; %bb.1:
	.loc	0 0 3 is_stmt 0                 ; stencil.hip:0:3
	scratch_store_dwordx4 off, v[34:37], off offset:48 ; 16-byte Folded Spill
	scratch_store_dwordx4 off, v[42:45], off offset:64 ; 16-byte Folded Spill
	v_mov_b64_e32 v[120:121], v[6:7]
	s_waitcnt vmcnt(5)
	v_mov_b64_e32 v[34:35], v[74:75]
	v_mov_b64_e32 v[36:37], v[76:77]
	v_mov_b64_e32 v[74:75], v[82:83]
	v_mov_b64_e32 v[76:77], v[84:85]
	v_mov_b64_e32 v[82:83], v[90:91]
	v_mov_b64_e32 v[42:43], v[50:51]
	v_mov_b64_e32 v[84:85], v[92:93]
	v_mov_b64_e32 v[90:91], v[98:99]
	v_mov_b64_e32 v[44:45], v[52:53]
	v_mov_b64_e32 v[50:51], v[58:59]
	v_mov_b64_e32 v[92:93], v[100:101]
	v_mov_b64_e32 v[98:99], v[106:107]
	v_mov_b64_e32 v[52:53], v[60:61]
	v_mov_b64_e32 v[58:59], v[66:67]
	v_mov_b64_e32 v[100:101], v[108:109]
	s_waitcnt vmcnt(3)
	v_mov_b64_e32 v[106:107], v[114:115]
	v_mov_b64_e32 v[118:119], v[4:5]
	v_mov_b64_e32 v[60:61], v[68:69]
	v_mov_b64_e32 v[108:109], v[116:117]
	scratch_load_dwordx4 v[66:69], off, off offset:128 ; 16-byte Folded Reload
	scratch_load_dwordx4 v[114:117], off, off offset:144 ; 16-byte Folded Reload
	s_mov_b32 s0, s9
	s_waitcnt vmcnt(4)
	scratch_store_dwordx4 off, v[122:125], off offset:32 ; 16-byte Folded Spill
	scratch_load_dwordx4 v[4:7], off, off offset:96 ; 16-byte Folded Reload
	s_nop 0
	scratch_load_dwordx4 v[122:125], off, off offset:112 ; 16-byte Folded Reload
	s_mov_b32 s1, s9
	s_mov_b32 s2, s9
	s_mov_b32 s3, s9
	scratch_store_dwordx2 off, v[126:127], off offset:160 ; 8-byte Folded Spill
	scratch_store_dwordx4 off, v[26:29], off offset:80 ; 16-byte Folded Spill
.LBB0_2:                                ; =>This Inner Loop Header: Depth=1
	.loc	0 16 39 is_stmt 1               ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[36:37], v[120:121]
	scratch_store_dwordx4 off, v[34:37], off offset:96 ; 16-byte Folded Spill
	.loc	0 16 12 is_stmt 0               ; stencil.hip:16:12
	v_pk_fma_f32 v[32:33], s[2:3], v[16:17], v[32:33]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[34:35], v[118:119]
	scratch_load_dwordx4 v[34:37], off, off offset:16 ; 16-byte Folded Reload
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[30:31], s[0:1], v[16:17], v[30:31]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[32:33], v[20:21]
	.loc	0 13 21 is_stmt 1               ; stencil.hip:13:21
	s_add_i32 s8, s8, -1
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[120:121], s[2:3], v[16:17], v[120:121]
	.loc	0 16 39 is_stmt 0               ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[30:31], v[18:19]
	.loc	0 13 21 is_stmt 1               ; stencil.hip:13:21
	s_cmp_lg_u32 s8, 0
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[118:119], s[0:1], v[16:17], v[118:119]
	.loc	0 16 39 is_stmt 0               ; stencil.hip:16:39
	s_waitcnt vmcnt(0)
	v_pk_add_f32 v[16:17], v[120:121], v[36:37]
	v_mov_b64_e32 v[26:27], v[118:119]
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[20:21], s[2:3], v[16:17], v[20:21]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[118:119], v[34:35]
	v_mov_b64_e32 v[28:29], v[120:121]
	v_mov_b64_e32 v[118:119], v[122:123]
	v_mov_b64_e32 v[120:121], v[124:125]
	v_mov_b64_e32 v[124:125], v[116:117]
	v_mov_b64_e32 v[122:123], v[114:115]
	v_mov_b64_e32 v[116:117], v[108:109]
	v_mov_b64_e32 v[114:115], v[106:107]
	v_mov_b64_e32 v[108:109], v[100:101]
	v_mov_b64_e32 v[106:107], v[98:99]
	v_mov_b64_e32 v[100:101], v[92:93]
	v_mov_b64_e32 v[98:99], v[90:91]
	v_mov_b64_e32 v[92:93], v[84:85]
	v_mov_b64_e32 v[90:91], v[82:83]
	v_mov_b64_e32 v[84:85], v[76:77]
	v_mov_b64_e32 v[82:83], v[74:75]
	v_mov_b64_e32 v[76:77], v[68:69]
	v_mov_b64_e32 v[74:75], v[66:67]
	v_mov_b64_e32 v[68:69], v[60:61]
	v_mov_b64_e32 v[66:67], v[58:59]
	v_mov_b64_e32 v[60:61], v[52:53]
	v_mov_b64_e32 v[58:59], v[50:51]
	v_mov_b64_e32 v[52:53], v[44:45]
	v_mov_b64_e32 v[50:51], v[42:43]
	scratch_load_dwordx4 v[42:45], off, off offset:64 ; 16-byte Folded Reload
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[18:19], s[0:1], v[16:17], v[18:19]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[20:21], v[48:49]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[36:37], s[2:3], v[16:17], v[36:37]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[18:19], v[46:47]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[34:35], s[0:1], v[16:17], v[34:35]
	scratch_store_dwordx4 off, v[34:37], off offset:16 ; 16-byte Folded Spill
	.loc	0 16 39                         ; stencil.hip:16:39
	s_waitcnt vmcnt(1)
	v_pk_add_f32 v[16:17], v[36:37], v[44:45]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[48:49], s[2:3], v[16:17], v[48:49]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[34:35], v[42:43]
	scratch_load_dwordx4 v[34:37], off, off offset:48 ; 16-byte Folded Reload
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[46:47], s[0:1], v[16:17], v[46:47]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[48:49], v[40:41]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[44:45], s[2:3], v[16:17], v[44:45]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[46:47], v[38:39]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[42:43], s[0:1], v[16:17], v[42:43]
	scratch_store_dwordx4 off, v[42:45], off offset:64 ; 16-byte Folded Spill
	.loc	0 16 39                         ; stencil.hip:16:39
	s_waitcnt vmcnt(1)
	v_pk_add_f32 v[16:17], v[44:45], v[36:37]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[40:41], s[2:3], v[16:17], v[40:41]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[42:43], v[34:35]
	v_mov_b64_e32 v[42:43], v[50:51]
	v_mov_b64_e32 v[44:45], v[52:53]
	v_mov_b64_e32 v[50:51], v[58:59]
	v_mov_b64_e32 v[52:53], v[60:61]
	v_mov_b64_e32 v[58:59], v[66:67]
	v_mov_b64_e32 v[60:61], v[68:69]
	v_mov_b64_e32 v[66:67], v[74:75]
	v_mov_b64_e32 v[68:69], v[76:77]
	v_mov_b64_e32 v[74:75], v[82:83]
	v_mov_b64_e32 v[76:77], v[84:85]
	v_mov_b64_e32 v[82:83], v[90:91]
	v_mov_b64_e32 v[84:85], v[92:93]
	v_mov_b64_e32 v[90:91], v[98:99]
	v_mov_b64_e32 v[92:93], v[100:101]
	v_mov_b64_e32 v[98:99], v[106:107]
	v_mov_b64_e32 v[100:101], v[108:109]
	v_mov_b64_e32 v[106:107], v[114:115]
	v_mov_b64_e32 v[108:109], v[116:117]
	v_mov_b64_e32 v[114:115], v[122:123]
	v_mov_b64_e32 v[116:117], v[124:125]
	v_mov_b64_e32 v[124:125], v[120:121]
	v_mov_b64_e32 v[122:123], v[118:119]
	v_mov_b64_e32 v[120:121], v[28:29]
	v_mov_b64_e32 v[118:119], v[26:27]
	scratch_load_dwordx4 v[26:29], off, off offset:80 ; 16-byte Folded Reload
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[38:39], s[0:1], v[16:17], v[38:39]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[40:41], v[64:65]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[36:37], s[2:3], v[16:17], v[36:37]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[38:39], v[62:63]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[34:35], s[0:1], v[16:17], v[34:35]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[36:37], v[52:53]
	scratch_store_dwordx4 off, v[34:37], off offset:48 ; 16-byte Folded Spill
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[64:65], s[2:3], v[16:17], v[64:65]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[34:35], v[50:51]
	v_mov_b64_e32 v[36:37], v[20:21]
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[62:63], s[0:1], v[16:17], v[62:63]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[64:65], v[56:57]
	v_mov_b64_e32 v[34:35], v[18:19]
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[52:53], s[2:3], v[16:17], v[52:53]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[62:63], v[54:55]
	scratch_load_dwordx4 v[18:21], off, off offset:32 ; 16-byte Folded Reload
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[50:51], s[0:1], v[16:17], v[50:51]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[52:53], v[44:45]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[56:57], s[2:3], v[16:17], v[56:57]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[50:51], v[42:43]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[54:55], s[0:1], v[16:17], v[54:55]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[56:57], v[24:25]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[44:45], s[2:3], v[16:17], v[44:45]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[54:55], v[22:23]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[42:43], s[0:1], v[16:17], v[42:43]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[44:45], v[6:7]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[24:25], s[2:3], v[16:17], v[24:25]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[42:43], v[4:5]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[22:23], s[0:1], v[16:17], v[22:23]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[24:25], v[72:73]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[6:7], s[2:3], v[16:17], v[6:7]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[22:23], v[70:71]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[4:5], s[0:1], v[16:17], v[4:5]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[6:7], v[60:61]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[72:73], s[2:3], v[16:17], v[72:73]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[4:5], v[58:59]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[70:71], s[0:1], v[16:17], v[70:71]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[72:73], v[14:15]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[60:61], s[2:3], v[16:17], v[60:61]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[70:71], v[12:13]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[58:59], s[0:1], v[16:17], v[58:59]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[60:61], v[116:117]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[14:15], s[2:3], v[16:17], v[14:15]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[58:59], v[114:115]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[12:13], s[0:1], v[16:17], v[12:13]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[14:15], v[112:113]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[116:117], s[2:3], v[16:17], v[116:117]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[12:13], v[110:111]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[114:115], s[0:1], v[16:17], v[114:115]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[116:117], v[84:85]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[112:113], s[2:3], v[16:17], v[112:113]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[114:115], v[82:83]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[110:111], s[0:1], v[16:17], v[110:111]
	.loc	0 16 39                         ; stencil.hip:16:39
	s_waitcnt vmcnt(2)
	v_pk_add_f32 v[16:17], v[112:113], v[28:29]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[84:85], s[2:3], v[16:17], v[84:85]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[110:111], v[26:27]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[82:83], s[0:1], v[16:17], v[82:83]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[84:85], v[10:11]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[28:29], s[2:3], v[16:17], v[28:29]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[82:83], v[8:9]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[26:27], s[0:1], v[16:17], v[26:27]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[28:29], v[100:101]
	scratch_store_dwordx4 off, v[26:29], off offset:80 ; 16-byte Folded Spill
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[10:11], s[2:3], v[16:17], v[10:11]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[26:27], v[98:99]
	scratch_load_dwordx4 v[26:29], off, off ; 16-byte Folded Reload
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[8:9], s[0:1], v[16:17], v[8:9]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[10:11], v[88:89]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[100:101], s[2:3], v[16:17], v[100:101]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[8:9], v[86:87]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[98:99], s[0:1], v[16:17], v[98:99]
	.loc	0 16 39                         ; stencil.hip:16:39
	s_waitcnt vmcnt(0)
	v_pk_add_f32 v[16:17], v[100:101], v[28:29]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[88:89], s[2:3], v[16:17], v[88:89]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[98:99], v[26:27]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[86:87], s[0:1], v[16:17], v[86:87]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[88:89], v[68:69]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[28:29], s[2:3], v[16:17], v[28:29]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[86:87], v[66:67]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[26:27], s[0:1], v[16:17], v[26:27]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[28:29], v[104:105]
	scratch_store_dwordx4 off, v[26:29], off ; 16-byte Folded Spill
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[68:69], s[2:3], v[16:17], v[68:69]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[26:27], v[102:103]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[66:67], s[0:1], v[16:17], v[66:67]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[68:69], v[76:77]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[104:105], s[2:3], v[16:17], v[104:105]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[66:67], v[74:75]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[102:103], s[0:1], v[16:17], v[102:103]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[104:105], v[124:125]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[76:77], s[2:3], v[16:17], v[76:77]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[102:103], v[122:123]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[74:75], s[0:1], v[16:17], v[74:75]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[76:77], v[2:3]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[124:125], s[2:3], v[16:17], v[124:125]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[74:75], v[0:1]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[122:123], s[0:1], v[16:17], v[122:123]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[124:125], v[92:93]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[2:3], s[2:3], v[16:17], v[2:3]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[122:123], v[90:91]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[0:1], s[0:1], v[16:17], v[0:1]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[2:3], v[80:81]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[92:93], s[2:3], v[16:17], v[92:93]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[0:1], v[78:79]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[90:91], s[0:1], v[16:17], v[90:91]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[92:93], v[20:21]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[80:81], s[2:3], v[16:17], v[80:81]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[90:91], v[18:19]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[78:79], s[0:1], v[16:17], v[78:79]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[80:81], v[108:109]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[20:21], s[2:3], v[16:17], v[20:21]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[78:79], v[106:107]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[18:19], s[0:1], v[16:17], v[18:19]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[20:21], v[96:97]
	scratch_store_dwordx4 off, v[18:21], off offset:32 ; 16-byte Folded Spill
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[108:109], s[2:3], v[16:17], v[108:109]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[18:19], v[94:95]
	v_mov_b64_e32 v[18:19], v[34:35]
	v_mov_b64_e32 v[20:21], v[36:37]
	scratch_load_dwordx4 v[34:37], off, off offset:96 ; 16-byte Folded Reload
	.loc	0 16 12                         ; stencil.hip:16:12
	v_pk_fma_f32 v[106:107], s[0:1], v[16:17], v[106:107]
	.loc	0 16 39                         ; stencil.hip:16:39
	s_waitcnt vmcnt(0)
	v_pk_add_f32 v[16:17], v[108:109], v[36:37]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[96:97], s[2:3], v[16:17], v[96:97]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[106:107], v[34:35]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[94:95], s[0:1], v[16:17], v[94:95]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[96:97], v[32:33]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[36:37], s[2:3], v[16:17], v[36:37]
	.loc	0 16 39                         ; stencil.hip:16:39
	v_pk_add_f32 v[16:17], v[94:95], v[30:31]
	.loc	0 16 12                         ; stencil.hip:16:12
	s_nop 0
	v_pk_fma_f32 v[34:35], s[0:1], v[16:17], v[34:35]
	.loc	0 13 3 is_stmt 1                ; stencil.hip:13:3
	s_cbranch_scc1 .LBB0_2
; %bb.3:
	.loc	0 0 3 is_stmt 0                 ; stencil.hip:0:3
	scratch_store_dwordx4 off, v[122:125], off offset:112 ; 16-byte Folded Spill
	scratch_store_dwordx4 off, v[4:7], off offset:96 ; 16-byte Folded Spill
	scratch_store_dwordx4 off, v[114:117], off offset:144 ; 16-byte Folded Spill
	scratch_store_dwordx4 off, v[66:69], off offset:128 ; 16-byte Folded Spill
	scratch_load_dwordx4 v[26:29], off, off offset:80 ; 16-byte Folded Reload
	v_mov_b64_e32 v[116:117], v[108:109]
	v_mov_b64_e32 v[114:115], v[106:107]
	v_mov_b64_e32 v[108:109], v[100:101]
	v_mov_b64_e32 v[106:107], v[98:99]
	v_mov_b64_e32 v[100:101], v[92:93]
	v_mov_b64_e32 v[98:99], v[90:91]
	v_mov_b64_e32 v[92:93], v[84:85]
	v_mov_b64_e32 v[68:69], v[60:61]
	v_mov_b64_e32 v[90:91], v[82:83]
	v_mov_b64_e32 v[84:85], v[76:77]
	v_mov_b64_e32 v[66:67], v[58:59]
	v_mov_b64_e32 v[60:61], v[52:53]
	v_mov_b64_e32 v[82:83], v[74:75]
	v_mov_b64_e32 v[76:77], v[36:37]
	v_mov_b64_e32 v[58:59], v[50:51]
	v_mov_b64_e32 v[52:53], v[44:45]
	v_mov_b64_e32 v[74:75], v[34:35]
	v_mov_b64_e32 v[50:51], v[42:43]
	scratch_load_dwordx4 v[42:45], off, off offset:64 ; 16-byte Folded Reload
	scratch_load_dwordx4 v[34:37], off, off offset:48 ; 16-byte Folded Reload
	scratch_load_dwordx4 v[122:125], off, off offset:32 ; 16-byte Folded Reload
	scratch_load_dwordx2 v[126:127], off, off offset:160 ; 8-byte Folded Reload
	v_mov_b64_e32 v[4:5], v[118:119]
	v_mov_b64_e32 v[6:7], v[120:121]
.LBB0_4:
.Ltmp6:
	.loc	1 259 58 is_stmt 1              ; /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:259:58 @[ /opt/rocm/include/hip/amd_detail/amd_hip_runtime.h:287:27 @[ stencil.hip:8:11 ] ]
	v_mov_b32_e32 v16, s6
	v_mov_b32_e32 v17, s7
.Ltmp7:
	.loc	0 19 5                          ; stencil.hip:19:5
	s_waitcnt vmcnt(0)
	v_lshl_add_u64 v[16:17], v[126:127], 4, v[16:17]
	.loc	0 19 20 is_stmt 0               ; stencil.hip:19:20
	global_store_dwordx4 v[16:17], v[30:33], off
	global_store_dwordx4 v[16:17], v[4:7], off offset:16
	global_store_dwordx4 v[16:17], v[18:21], off offset:32
	scratch_load_dwordx4 v[18:21], off, off offset:16 ; 16-byte Folded Reload
	s_nop 0
	scratch_load_dwordx4 v[4:7], off, off offset:128 ; 16-byte Folded Reload
	scratch_load_dwordx4 v[118:121], off, off offset:112 ; 16-byte Folded Reload
	s_waitcnt vmcnt(2)
	global_store_dwordx4 v[16:17], v[18:21], off offset:48
	global_store_dwordx4 v[16:17], v[46:49], off offset:64
	global_store_dwordx4 v[16:17], v[42:45], off offset:80
	global_store_dwordx4 v[16:17], v[38:41], off offset:96
	global_store_dwordx4 v[16:17], v[34:37], off offset:112
	global_store_dwordx4 v[16:17], v[62:65], off offset:128
	global_store_dwordx4 v[16:17], v[58:61], off offset:144
	global_store_dwordx4 v[16:17], v[54:57], off offset:160
	global_store_dwordx4 v[16:17], v[50:53], off offset:176
	global_store_dwordx4 v[16:17], v[22:25], off offset:192
	scratch_load_dwordx4 v[18:21], off, off offset:96 ; 16-byte Folded Reload
	s_waitcnt vmcnt(0)
	global_store_dwordx4 v[16:17], v[18:21], off offset:208
	global_store_dwordx4 v[16:17], v[70:73], off offset:224
	global_store_dwordx4 v[16:17], v[66:69], off offset:240
	global_store_dwordx4 v[16:17], v[12:15], off offset:256
	scratch_load_dwordx4 v[12:15], off, off offset:144 ; 16-byte Folded Reload
	s_waitcnt vmcnt(0)
	global_store_dwordx4 v[16:17], v[12:15], off offset:272
	global_store_dwordx4 v[16:17], v[110:113], off offset:288
	global_store_dwordx4 v[16:17], v[90:93], off offset:304
	global_store_dwordx4 v[16:17], v[26:29], off offset:320
	global_store_dwordx4 v[16:17], v[8:11], off offset:336
	global_store_dwordx4 v[16:17], v[106:109], off offset:352
	global_store_dwordx4 v[16:17], v[86:89], off offset:368
	scratch_load_dwordx4 v[8:11], off, off  ; 16-byte Folded Reload
	s_nop 0
	global_store_dwordx4 v[16:17], v[4:7], off offset:400
	global_store_dwordx4 v[16:17], v[102:105], off offset:416
	global_store_dwordx4 v[16:17], v[82:85], off offset:432
	global_store_dwordx4 v[16:17], v[118:121], off offset:448
	global_store_dwordx4 v[16:17], v[0:3], off offset:464
	global_store_dwordx4 v[16:17], v[98:101], off offset:480
	global_store_dwordx4 v[16:17], v[78:81], off offset:496
	global_store_dwordx4 v[16:17], v[122:125], off offset:512
	global_store_dwordx4 v[16:17], v[114:117], off offset:528
	global_store_dwordx4 v[16:17], v[94:97], off offset:544
	global_store_dwordx4 v[16:17], v[74:77], off offset:560
	s_waitcnt vmcnt(11)
	global_store_dwordx4 v[16:17], v[8:11], off offset:384
	.loc	0 20 1 is_stmt 1                ; stencil.hip:20:1
	s_endpgm
.Ltmp8:
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel stencil
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 172
		.amdhsa_kernarg_size 280
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 1
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 128
		.amdhsa_next_free_sgpr 10
		.amdhsa_accum_offset 128
		.amdhsa_reserve_vcc 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end0:
	.size	stencil, .Lfunc_end0-stencil
	.cfi_endproc
                                        ; -- End function
	.set stencil.num_vgpr, 128
	.set stencil.num_agpr, 0
	.set stencil.numbered_sgpr, 10
	.set stencil.num_named_barrier, 0
	.set stencil.private_seg_size, 172
	.set stencil.uses_vcc, 0
	.set stencil.uses_flat_scratch, 0
	.set stencil.has_dyn_sized_stack, 0
	.set stencil.has_recursion, 0
	.set stencil.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 2900
; TotalNumSgprs: 16
; NumVgprs: 128
; NumAgprs: 0
; TotalNumVgprs: 128
; ScratchSize: 172
; MemoryBound: 1
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 1
; VGPRBlocks: 15
; NumSGPRsForWavesPerEU: 16
; NumVGPRsForWavesPerEU: 128
; AccumOffset: 128
; Occupancy: 4
; WaveLimiterHint : 1
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 1
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
; COMPUTE_PGM_RSRC3_GFX90A:ACCUM_OFFSET: 31
; COMPUTE_PGM_RSRC3_GFX90A:TG_SPLIT: 0
	.text
	.p2alignl 6, 3212836864
	.fill 256, 4, 3212836864
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.text
	.type	__hip_cuid_a8bb332405219319,@object ; @__hip_cuid_a8bb332405219319
	.section	.bss,"aw",@nobits
	.globl	__hip_cuid_a8bb332405219319
__hip_cuid_a8bb332405219319:
	.byte	0                               ; 0x0
	.size	__hip_cuid_a8bb332405219319, 1

	.section	.debug_abbrev,"",@progbits
	.byte	1                               ; Abbreviation Code
	.byte	17                              ; DW_TAG_compile_unit
	.byte	1                               ; DW_CHILDREN_yes
	.byte	37                              ; DW_AT_producer
	.byte	37                              ; DW_FORM_strx1
	.byte	19                              ; DW_AT_language
	.byte	5                               ; DW_FORM_data2
	.byte	3                               ; DW_AT_name
	.byte	37                              ; DW_FORM_strx1
	.byte	114                             ; DW_AT_str_offsets_base
	.byte	23                              ; DW_FORM_sec_offset
	.byte	16                              ; DW_AT_stmt_list
	.byte	23                              ; DW_FORM_sec_offset
	.byte	27                              ; DW_AT_comp_dir
	.byte	37                              ; DW_FORM_strx1
	.byte	17                              ; DW_AT_low_pc
	.byte	27                              ; DW_FORM_addrx
	.byte	18                              ; DW_AT_high_pc
	.byte	6                               ; DW_FORM_data4
	.byte	115                             ; DW_AT_addr_base
	.byte	23                              ; DW_FORM_sec_offset
	.byte	116                             ; DW_AT_rnglists_base
	.byte	23                              ; DW_FORM_sec_offset
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	2                               ; Abbreviation Code
	.byte	46                              ; DW_TAG_subprogram
	.byte	0                               ; DW_CHILDREN_no
	.byte	3                               ; DW_AT_name
	.byte	37                              ; DW_FORM_strx1
	.byte	32                              ; DW_AT_inline
	.byte	33                              ; DW_FORM_implicit_const
	.byte	1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	3                               ; Abbreviation Code
	.byte	46                              ; DW_TAG_subprogram
	.byte	1                               ; DW_CHILDREN_yes
	.byte	17                              ; DW_AT_low_pc
	.byte	27                              ; DW_FORM_addrx
	.byte	18                              ; DW_AT_high_pc
	.byte	6                               ; DW_FORM_data4
	.byte	122                             ; DW_AT_call_all_calls
	.byte	25                              ; DW_FORM_flag_present
	.byte	3                               ; DW_AT_name
	.byte	37                              ; DW_FORM_strx1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	4                               ; Abbreviation Code
	.byte	29                              ; DW_TAG_inlined_subroutine
	.byte	1                               ; DW_CHILDREN_yes
	.byte	49                              ; DW_AT_abstract_origin
	.byte	19                              ; DW_FORM_ref4
	.byte	85                              ; DW_AT_ranges
	.byte	35                              ; DW_FORM_rnglistx
	.byte	88                              ; DW_AT_call_file
	.byte	11                              ; DW_FORM_data1
	.byte	89                              ; DW_AT_call_line
	.byte	11                              ; DW_FORM_data1
	.byte	87                              ; DW_AT_call_column
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	5                               ; Abbreviation Code
	.byte	29                              ; DW_TAG_inlined_subroutine
	.byte	0                               ; DW_CHILDREN_no
	.byte	49                              ; DW_AT_abstract_origin
	.byte	19                              ; DW_FORM_ref4
	.byte	85                              ; DW_AT_ranges
	.byte	35                              ; DW_FORM_rnglistx
	.byte	88                              ; DW_AT_call_file
	.byte	11                              ; DW_FORM_data1
	.byte	89                              ; DW_AT_call_line
	.byte	5                               ; DW_FORM_data2
	.byte	87                              ; DW_AT_call_column
	.byte	11                              ; DW_FORM_data1
	.byte	0                               ; EOM(1)
	.byte	0                               ; EOM(2)
	.byte	0                               ; EOM(3)
	.section	.debug_info,"",@progbits
.Lcu_begin0:
	.long	.Ldebug_info_end0-.Ldebug_info_start0 ; Length of Unit
.Ldebug_info_start0:
	.short	5                               ; DWARF version number
	.byte	1                               ; DWARF Unit Type
	.byte	8                               ; Address Size (in bytes)
	.long	.debug_abbrev                   ; Offset Into Abbrev. Section
	.byte	1                               ; Abbrev [1] 0xc:0x54 DW_TAG_compile_unit
	.byte	0                               ; DW_AT_producer
	.short	33                              ; DW_AT_language
	.byte	1                               ; DW_AT_name
	.long	.Lstr_offsets_base0             ; DW_AT_str_offsets_base
	.long	.Lline_table_start0             ; DW_AT_stmt_list
	.byte	2                               ; DW_AT_comp_dir
	.byte	0                               ; DW_AT_low_pc
	.long	.Lfunc_end0-.Lfunc_begin0       ; DW_AT_high_pc
	.long	.Laddr_table_base0              ; DW_AT_addr_base
	.long	.Lrnglists_table_base0          ; DW_AT_rnglists_base
	.byte	2                               ; Abbrev [2] 0x27:0x2 DW_TAG_subprogram
	.byte	3                               ; DW_AT_name
                                        ; DW_AT_inline
	.byte	2                               ; Abbrev [2] 0x29:0x2 DW_TAG_subprogram
	.byte	4                               ; DW_AT_name
                                        ; DW_AT_inline
	.byte	2                               ; Abbrev [2] 0x2b:0x2 DW_TAG_subprogram
	.byte	5                               ; DW_AT_name
                                        ; DW_AT_inline
	.byte	2                               ; Abbrev [2] 0x2d:0x2 DW_TAG_subprogram
	.byte	4                               ; DW_AT_name
                                        ; DW_AT_inline
	.byte	3                               ; Abbrev [3] 0x2f:0x30 DW_TAG_subprogram
	.byte	0                               ; DW_AT_low_pc
	.long	.Lfunc_end0-.Lfunc_begin0       ; DW_AT_high_pc
                                        ; DW_AT_call_all_calls
	.byte	6                               ; DW_AT_name
	.byte	4                               ; Abbrev [4] 0x36:0x14 DW_TAG_inlined_subroutine
	.long	41                              ; DW_AT_abstract_origin
	.byte	0                               ; DW_AT_ranges
	.byte	0                               ; DW_AT_call_file
	.byte	8                               ; DW_AT_call_line
	.byte	11                              ; DW_AT_call_column
	.byte	5                               ; Abbrev [5] 0x3f:0xa DW_TAG_inlined_subroutine
	.long	39                              ; DW_AT_abstract_origin
	.byte	0                               ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.short	287                             ; DW_AT_call_line
	.byte	27                              ; DW_AT_call_column
	.byte	0                               ; End Of Children Mark
	.byte	4                               ; Abbrev [4] 0x4a:0x14 DW_TAG_inlined_subroutine
	.long	45                              ; DW_AT_abstract_origin
	.byte	1                               ; DW_AT_ranges
	.byte	0                               ; DW_AT_call_file
	.byte	8                               ; DW_AT_call_line
	.byte	24                              ; DW_AT_call_column
	.byte	5                               ; Abbrev [5] 0x53:0xa DW_TAG_inlined_subroutine
	.long	43                              ; DW_AT_abstract_origin
	.byte	1                               ; DW_AT_ranges
	.byte	1                               ; DW_AT_call_file
	.short	296                             ; DW_AT_call_line
	.byte	27                              ; DW_AT_call_column
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
	.byte	0                               ; End Of Children Mark
.Ldebug_info_end0:
	.section	.debug_rnglists,"",@progbits
	.long	.Ldebug_list_header_end0-.Ldebug_list_header_start0 ; Length
.Ldebug_list_header_start0:
	.short	5                               ; Version
	.byte	8                               ; Address size
	.byte	0                               ; Segment selector size
	.long	2                               ; Offset entry count
.Lrnglists_table_base0:
	.long	.Ldebug_ranges0-.Lrnglists_table_base0
	.long	.Ldebug_ranges1-.Lrnglists_table_base0
.Ldebug_ranges0:
	.byte	4                               ; DW_RLE_offset_pair
	.uleb128 .Lfunc_begin0-.Lfunc_begin0    ;   starting offset
	.uleb128 .Ltmp0-.Lfunc_begin0           ;   ending offset
	.byte	4                               ; DW_RLE_offset_pair
	.uleb128 .Ltmp1-.Lfunc_begin0           ;   starting offset
	.uleb128 .Ltmp2-.Lfunc_begin0           ;   ending offset
	.byte	4                               ; DW_RLE_offset_pair
	.uleb128 .Ltmp4-.Lfunc_begin0           ;   starting offset
	.uleb128 .Ltmp5-.Lfunc_begin0           ;   ending offset
	.byte	4                               ; DW_RLE_offset_pair
	.uleb128 .Ltmp6-.Lfunc_begin0           ;   starting offset
	.uleb128 .Ltmp7-.Lfunc_begin0           ;   ending offset
	.byte	0                               ; DW_RLE_end_of_list
.Ldebug_ranges1:
	.byte	4                               ; DW_RLE_offset_pair
	.uleb128 .Ltmp0-.Lfunc_begin0           ;   starting offset
	.uleb128 .Ltmp1-.Lfunc_begin0           ;   ending offset
	.byte	4                               ; DW_RLE_offset_pair
	.uleb128 .Ltmp2-.Lfunc_begin0           ;   starting offset
	.uleb128 .Ltmp3-.Lfunc_begin0           ;   ending offset
	.byte	0                               ; DW_RLE_end_of_list
.Ldebug_list_header_end0:
	.section	.debug_str_offsets,"",@progbits
	.long	32                              ; Length of String Offsets Set
	.short	5
	.short	0
.Lstr_offsets_base0:
	.section	.debug_str,"MS",@progbits,1
.Linfo_string0:
	.byte	0                               ; string offset=0
.Linfo_string1:
	.asciz	"stencil.hip"                   ; string offset=1
.Linfo_string2:
	.asciz	"."                             ; string offset=13
.Linfo_string3:
	.asciz	"__hip_get_block_idx_x"         ; string offset=15
.Linfo_string4:
	.asciz	"__get_x"                       ; string offset=37
.Linfo_string5:
	.asciz	"__hip_get_block_dim_x"         ; string offset=45
.Linfo_string6:
	.asciz	"stencil"                       ; string offset=67
	.section	.debug_str_offsets,"",@progbits
	.long	.Linfo_string0
	.long	.Linfo_string1
	.long	.Linfo_string2
	.long	.Linfo_string3
	.long	.Linfo_string4
	.long	.Linfo_string5
	.long	.Linfo_string6
	.section	.debug_addr,"",@progbits
	.long	.Ldebug_addr_end0-.Ldebug_addr_start0 ; Length of contribution
.Ldebug_addr_start0:
	.short	5                               ; DWARF version number
	.byte	8                               ; Address size
	.byte	0                               ; Segment selector size
.Laddr_table_base0:
	.quad	.Lfunc_begin0
.Ldebug_addr_end0:
	.ident	"clang version 19.1.7 (https://github.com/conda-forge/clangdev-feedstock 966d7cbbe6cf2286c2ec30c49d8e957ba220cf18)"
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym __hip_cuid_a8bb332405219319
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     0
    .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .value_kind:     by_value
      - .offset:         20
        .size:           4
        .value_kind:     by_value
      - .offset:         24
        .size:           4
        .value_kind:     hidden_block_count_x
      - .offset:         28
        .size:           4
        .value_kind:     hidden_block_count_y
      - .offset:         32
        .size:           4
        .value_kind:     hidden_block_count_z
      - .offset:         36
        .size:           2
        .value_kind:     hidden_group_size_x
      - .offset:         38
        .size:           2
        .value_kind:     hidden_group_size_y
      - .offset:         40
        .size:           2
        .value_kind:     hidden_group_size_z
      - .offset:         42
        .size:           2
        .value_kind:     hidden_remainder_x
      - .offset:         44
        .size:           2
        .value_kind:     hidden_remainder_y
      - .offset:         46
        .size:           2
        .value_kind:     hidden_remainder_z
      - .offset:         64
        .size:           8
        .value_kind:     hidden_global_offset_x
      - .offset:         72
        .size:           8
        .value_kind:     hidden_global_offset_y
      - .offset:         80
        .size:           8
        .value_kind:     hidden_global_offset_z
      - .offset:         88
        .size:           2
        .value_kind:     hidden_grid_dims
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 280
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 1024
    .name:           stencil
    .private_segment_fixed_size: 172
    .sgpr_count:     16
    .sgpr_spill_count: 0
    .symbol:         stencil.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     128
    .vgpr_spill_count: 86
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
	.section	.debug_line,"",@progbits
.Lline_table_start0:
