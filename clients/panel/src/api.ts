/** The gateway, over Connect's JSON. Figma's sandbox uses this too, so it keeps clear of the DOM. */

import type * as gateway from "../generated/barsmith/v1/gateway_pb";
import type * as icon from "../generated/barsmith/v1/icon_pb";
import type * as library from "../generated/barsmith/v1/library_pb";
import type * as pattern from "../generated/barsmith/v1/pattern_pb";
import type * as tag from "../generated/barsmith/v1/tag_pb";

export type {
  BarJson as Bar,
  ElementJson as Element,
  EvidenceJson as Evidence,
  RealBarJson as RealBar,
  StyleJson as Style,
  SuggestionJson as Suggestion,
} from "../generated/barsmith/v1/bar_pb";
export type Design = library.DesignJson;
export type Finding = pattern.FindingJson;
export type Pattern = pattern.PatternJson;
export type Tag = tag.TagJson;
export type TagRule = tag.TagRuleJson;
export type Token = gateway.TokenJson;

interface Methods {
  ClassifyIcons: [icon.ClassifyIconsRequestJson, icon.ClassifyIconsResponseJson];
  CompareBars: [gateway.CompareBarsRequestJson, gateway.CompareBarsResponseJson];
  Complete: [gateway.CompleteRequestJson, gateway.CompleteResponseJson];
  CorrectTag: [tag.CorrectTagRequestJson, tag.CorrectTagResponseJson];
  FindDesigns: [tag.FindDesignsRequestJson, tag.FindDesignsResponseJson];
  Generate: [gateway.GenerateRequestJson, gateway.GenerateResponseJson];
  ImportDesign: [library.ImportDesignRequestJson, library.ImportDesignResponseJson];
  JudgeTag: [tag.JudgeTagRequestJson, tag.JudgeTagResponseJson];
  ListDesigns: [library.ListDesignsRequestJson, library.ListDesignsResponseJson];
  ListPatterns: [pattern.ListPatternsRequestJson, pattern.ListPatternsResponseJson];
  ListTags: [tag.ListTagsRequestJson, tag.ListTagsResponseJson];
  ListTokens: [gateway.ListTokensRequestJson, gateway.ListTokensResponseJson];
  MineTags: [tag.MineTagsRequestJson, tag.MineTagsResponseJson];
  ReadBars: [icon.ReadBarsRequestJson, icon.ReadBarsResponseJson];
  RemoveDesigns: [library.RemoveDesignsRequestJson, library.RemoveDesignsResponseJson];
  Review: [pattern.ReviewRequestJson, pattern.ReviewResponseJson];
  Search: [gateway.SearchRequestJson, gateway.SearchResponseJson];
  SuggestTags: [tag.SuggestTagsRequestJson, tag.SuggestTagsResponseJson];
  WriteBar: [gateway.WriteBarRequestJson, gateway.WriteBarResponseJson];
}

export type Call = <M extends keyof Methods>(
  method: M,
  request: Methods[M][0],
) => Promise<Methods[M][1]>;

export class ApiError extends Error {
  /** `code` is Connect's, or `unreachable`. */
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function connect(url: string, token: string): Call {
  return async (method, request) => {
    if (!/^[!-~]+$/.test(token)) throw new ApiError("unauthenticated", "That is not a token.");
    const reply = await fetch(`${url}/barsmith.v1.GatewayService/${method}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
      body: JSON.stringify(request),
    }).catch(() => {
      throw new ApiError("unreachable", `Barsmith does not answer at ${url}.`);
    });
    const body = await reply.json().catch(() => undefined);
    if (reply.ok && body) return body;
    throw new ApiError(
      body?.code ?? "unknown",
      body?.message ?? `${url} answered ${reply.status}.`,
    );
  };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
