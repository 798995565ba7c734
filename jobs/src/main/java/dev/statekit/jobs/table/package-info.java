/** Reads users' CSV and JSON Lines files and the times in them, and writes them back with new columns. */
@NullMarked
package dev.statekit.jobs.table;

import org.jspecify.annotations.NullMarked;
