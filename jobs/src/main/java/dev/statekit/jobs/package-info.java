/** The jobs, as {@code kit run} and {@code spark-submit} both run them. */
@NullMarked
package dev.statekit.jobs;

import org.jspecify.annotations.NullMarked;
