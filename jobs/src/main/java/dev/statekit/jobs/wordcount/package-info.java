/** The job that keeps running totals of words. */
@NullMarked
package dev.statekit.jobs.wordcount;

import org.jspecify.annotations.NullMarked;
