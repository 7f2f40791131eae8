/** The game API: the same classes run on the server and on clients. */
@org.jspecify.annotations.NullMarked
package io.throng.model;
