/** The game API: the same classes run on the server and on clients. */
@NullMarked
package io.throng.model;

import org.jspecify.annotations.NullMarked;
