/** What the harness needs of a SparkContext beyond its public methods. */
@NullMarked
package dev.statekit.harness.internals.context;

import org.jspecify.annotations.NullMarked;
