// The host's side of the scans.
#pragma once

#include "catalog/plan.h"

// An inclusive scan of any length: tiles, a scan of their sums, and adding back.
void scan_in_tiles(Plan *plan, int from, int to, int count, int block);
// An exclusive scan of any length: Blelloch's if one block can hold it.
void scan_exclusive(Plan *plan, int from, int to, int count);

bool prepare_segmented(Plan *plan, Error *error);

void plan_scan_serial(Plan *plan);
void plan_hillis_steele(Plan *plan);
void plan_blelloch(Plan *plan);
void plan_brent_kung(Plan *plan);
void plan_sklansky(Plan *plan);
void plan_blelloch_padded(Plan *plan);
void plan_scan_warp(Plan *plan);
void plan_hillis_steele_global(Plan *plan);
void plan_blelloch_global(Plan *plan);
void plan_scan_tiled(Plan *plan);
void plan_scan_lookback(Plan *plan);
void plan_scan_segmented(Plan *plan);
