// The SQL tables of branches, logs, keyframes and tracks: their schema and all writes to them.
// branch_reader.h reads them. Private to the store.
#pragma once

#include "store/records.h"
#include "store/sql.h"

extern const char BRANCH_SCHEMA[];

// Rows for a branch that no longer exists are skipped: its sheet may be removed while they are being
// compressed.
bool branch_tables_write_branch(sqlite3 *db, const struct branch_record *branch, struct error *error);
bool branch_tables_write_batch(sqlite3 *db, const struct batch_record *batch, struct error *error);
bool branch_tables_write_strip(sqlite3 *db, const struct strip_record *strip, struct error *error);
bool branch_tables_write_plane(sqlite3 *db, const struct plane_record *plane, struct error *error);
// Records a keyframe if all of its planes have been written, and prunes the sheet's other keyframes.
bool branch_tables_write_keyframe(sqlite3 *db, const struct keyframe_record *keyframe, struct error *error);

// Deletes one draft, or with 0 all of them.
bool branch_tables_drop_drafts(sqlite3 *db, uint32_t branch, struct error *error);
// Deletes what no sheet or draft inherits.
bool branch_tables_delete_unused(sqlite3 *db, struct error *error);
