/** The admin port of a process: its routes, and what they look at. */
@NullMarked
package io.throng.admin.internal;

import org.jspecify.annotations.NullMarked;
