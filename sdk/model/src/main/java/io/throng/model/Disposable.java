package io.throng.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a plain field whose contents the game can do without after a {@link GameMode#canBeTakenOver takeover}: a cache, a connection to a
 * database, or something that only clients use. On the new engine the field is as its constructor left it. On a class, this marks
 * all the fields that the class declares, and every final field that holds one of its objects.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.TYPE})
public @interface Disposable {}
