/** The grader: it reads submissions, checks them in a sandbox, and keeps their grades. */
@NullMarked
package dev.statekit.workshop.grade;

import org.jspecify.annotations.NullMarked;
