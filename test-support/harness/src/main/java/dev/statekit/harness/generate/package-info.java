/**
 * Random scenarios that shrink, and the search for one that breaks a rule. Only this package of the harness knows
 * jqwik.
 */
@NullMarked
package dev.statekit.harness.generate;

import org.jspecify.annotations.NullMarked;
