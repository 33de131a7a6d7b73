import createClient from "openapi-fetch";
import type { paths } from "../../generated/api";
import type { Schemas } from "./types";

/** The API client. Its types come from the server's OpenAPI description, by `scripts/check_browser_code.py`. */
export const api = createClient<paths>();

/** Has every later request say which book it is for, so that the server refuses it once it serves another. */
export function bindToBook(folder: string) {
  api.use({
    onRequest({ request, schemaPath }) {
      if (schemaPath !== "/api/v1/pulse") request.headers.set("Saga-Book", encodeURIComponent(folder));
    },
  });
}

/** A request that failed or was refused. */
class ApiError extends Error {
  /** `status` is 0 if the server could not be reached. */
  constructor(
    message: string,
    readonly status: number,
    readonly body?: Schemas["ErrorResponse"],
  ) {
    super(message);
  }
}

export const isConflict = (error: unknown) => error instanceof ApiError && error.status === 409;
/** Tells whether the same request would be refused again, as opposed to failing for now. */
export const isRefusal = (error: unknown) => error instanceof ApiError && [400, 413, 422].includes(error.status);
/** Gives the story file that an error is about and what is wrong in it, if it is about one. */
export const fileMistake = (error: unknown) => (error instanceof ApiError && error.body?.file ? error.body : undefined);
/** Gives the name that the book lacks, if that is why a change was refused. */
export const newName = (error: unknown) => (error instanceof ApiError ? error.body?.new_name : undefined);
export const errorMessage = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Returns the body of a successful response. Any other is thrown, with the server's explanation. */
export async function unwrap<T>(request: Promise<{ data?: T; error?: Schemas["ErrorResponse"]; response: Response }>) {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError(
      "SAGA is not answering. Start it again, and this page carries on. What you have typed is kept.",
      0,
    );
  });
  if (!response.ok) {
    throw new ApiError(
      error?.detail ??
        "Something went wrong in SAGA. Try again, and if it goes on, check the book under Book, in Backups.",
      response.status,
      error,
    );
  }
  return data as T;
}

/** Refuses at once what the server would, before it is read or sent. */
export function requireSize(name: string, size: number, megabytes: number) {
  if (size > megabytes * 1024 ** 2) throw new ApiError(`${name} is larger than the limit of ${megabytes} MB.`, 413);
}

/** Makes the options that send a file as the whole body of a request. */
export function uploadOptions(file: File, megabytes = 50) {
  requireSize(file.name, file.size, megabytes);
  return { body: file.name, bodySerializer: () => file, headers: { "Content-Type": "application/octet-stream" } };
}
