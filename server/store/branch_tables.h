// The tables behind branch_reader.h, and the changes to them. Private to the store.
#pragma once

#include "store/records.h"
#include "store/sql.h"

extern const char BRANCH_SCHEMA[];

// Rows for a branch that has been dropped are left out: its sheet may go while they are being packed.
bool branch_tables_write_branch(sqlite3 *db, const struct branch_record *branch, struct error *error);
bool branch_tables_write_batch(sqlite3 *db, const struct batch_record *batch, struct error *error);
bool branch_tables_write_strip(sqlite3 *db, const struct strip_record *strip, struct error *error);
bool branch_tables_write_plane(sqlite3 *db, const struct plane_record *plane, struct error *error);
// Makes a keyframe of planes written before, if all are there, and thins the sheet's others.
bool branch_tables_write_keyframe(sqlite3 *db, const struct keyframe_record *keyframe, struct error *error);

// Gives up one draft, or with 0 all.
bool branch_tables_drop_drafts(sqlite3 *db, uint32_t branch, struct error *error);
// Deletes what no sheet or draft inherits.
bool branch_tables_sweep(sqlite3 *db, struct error *error);
