// The deployment descriptor of a web application.
import type { Declaration } from "../../code/adapter/views.ts";
import type { Evidence } from "../../inventory/types.ts";
import { once } from "../shared/remembered.ts";

/** A servlet, and the URL patterns that one mapping gives it. */
export interface MappedServlet {
  /** The name of its class, or its own where it has none. */
  className: string;
  /** Its class, if that is in the scanned code. */
  type?: Declaration;
  /** The class of the JAX-RS application that it is given. */
  application?: Declaration;
  patterns: string[];
  site: Evidence;
}

const APPLICATION_PARAMETER = /^(javax|jakarta)\.ws\.rs\.Application$/;

/** The mappings of every `web.xml` of the tree. */
export const servletsInDescriptors = once((cx): MappedServlet[] =>
  cx.files(".", "**/WEB-INF/web.xml").flatMap((file) => {
    const root = cx.xml(file);
    const classOf = (name?: string) => name ? cx.import(name, file).declaration : undefined;
    return root.children("servlet-mapping").map((mapping) => {
      const name = mapping.child("servlet-name").text ?? "";
      const servlet = root.children("servlet").find((it) => it.child("servlet-name").text === name);
      const className = servlet?.child("servlet-class").text ?? name;
      const parameter = servlet?.children("init-param")
        .find((it) => APPLICATION_PARAMETER.test(it.child("param-name").text ?? ""));
      return {
        className,
        type: classOf(className),
        application: classOf(parameter?.child("param-value").text),
        patterns: mapping.children("url-pattern").map(({ text }) => text ?? ""),
        site: { file, line: mapping.line },
      };
    });
  })
);
