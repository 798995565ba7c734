/** What a report and a picture share: the user's line in an exception, and the entries of a timeline. */
@NullMarked
package dev.statekit.harness.internals.report;

import org.jspecify.annotations.NullMarked;
