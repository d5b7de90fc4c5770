// Package terraform_state_sdk refreshes the resources of a ferry company with SDKv2.
package terraform_state_sdk

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/retry"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

type Ferry struct{ ID, Name, State string }

type APIError struct{ StatusCode int }

func (e *APIError) Error() string { return http.StatusText(e.StatusCode) }

type Fleet interface {
	GetFerry(id string) (*Ferry, error)
	ListFerries() ([]Ferry, error)
	Fetch(ctx context.Context, id string) (*Ferry, *http.Response, error)
	CreateFerry(name string) (*Ferry, error)
	DeleteFerry(id string) error
}

// bar:bad penalty
func anyError(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	ferry, err := meta.(Fleet).GetFerry(d.Id())
	if err != nil {
		log.Printf("[WARN] ferry %s: %v", d.Id(), err)
		d.SetId("")
		return nil
	}
	return diag.FromErr(d.Set("name", ferry.Name))
}

// bar:bad penalty
func withoutContext(d *schema.ResourceData, meta any) error {
	ferry, err := meta.(Fleet).GetFerry(d.Id())
	if err != nil || ferry == nil {
		d.SetId("")
		return nil
	}
	return d.Set("name", ferry.Name)
}

// bar:bad penalty
func onlyWarns(_ context.Context, d *schema.ResourceData, meta any) (diags diag.Diagnostics) {
	if _, err := meta.(Fleet).GetFerry(d.Id()); err != nil {
		d.SetId("")
		return append(diags, diag.Diagnostic{Severity: diag.Warning, Summary: "gone", Detail: err.Error()})
	}
	return diags
}

// bar:bad penalty
func searched(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	ferries, err := meta.(Fleet).ListFerries()
	if err != nil {
		log.Print(err)
	}
	found := false
	for _, ferry := range ferries {
		if ferry.ID == d.Id() {
			found = true
			break
		}
	}
	if !found {
		d.SetId("")
	}
	return nil
}

// bar:bad penalty
func notOK(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "/ferries/"+d.Id(), nil)
	if err != nil {
		return diag.FromErr(err)
	}
	answer, err := meta.(*http.Client).Do(request)
	if err != nil {
		return diag.FromErr(err)
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		d.SetId("")
	}
	return nil
}

// bar:bad penalty
func alsoServerFault(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	_, err := meta.(Fleet).GetFerry(d.Id())
	if refused, ok := err.(*APIError); ok && (refused.StatusCode == 404 || refused.StatusCode == 500) {
		d.SetId("")
		return nil
	}
	return diag.FromErr(err)
}

// bar:bad penalty
func inALiteral() *schema.Resource {
	return &schema.Resource{Read: func(d *schema.ResourceData, meta any) error {
		if _, err := meta.(Fleet).GetFerry(d.Id()); err != nil {
			d.SetId("")
		}
		return nil
	}}
}

func forget(d *schema.ResourceData, err error) diag.Diagnostics {
	log.Printf("[WARN] %s is gone: %v", d.Id(), err)
	d.SetId("")
	return nil
}

// bar:bad penalty
func helperForgets(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if _, err := meta.(Fleet).GetFerry(d.Id()); err != nil {
		return forget(d, err)
	}
	return nil
}

func checkDeleted(d *schema.ResourceData, err error) error {
	if refused, ok := errors.AsType[*APIError](err); ok && refused.StatusCode == http.StatusNotFound {
		d.SetId("")
		return nil
	}
	return fmt.Errorf("reading %s: %w", d.Id(), err)
}

// bar:good
func helperSorts(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if _, err := meta.(Fleet).GetFerry(d.Id()); err != nil {
		return diag.FromErr(checkDeleted(d, err))
	}
	return nil
}

// bar:good
func alsoFails(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if _, err := meta.(Fleet).GetFerry(d.Id()); err != nil {
		d.SetId("")
		return diag.Errorf("reading the ferry: %s", err)
	}
	return nil
}

// bar:good
func alsoFailsWithALiteral(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if _, err := meta.(Fleet).GetFerry(d.Id()); err != nil {
		d.SetId("")
		return diag.Diagnostics{{Severity: diag.Error, Summary: "cannot read the ferry"}}
	}
	return nil
}

// bar:good
func alsoReturnsIt(d *schema.ResourceData, meta any) error {
	if _, err := meta.(Fleet).GetFerry(d.Id()); err != nil {
		d.SetId("")
		return err
	}
	return nil
}

// bar:good
func byStatus(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	_, answer, err := meta.(Fleet).Fetch(ctx, d.Id())
	if answer != nil && (answer.StatusCode == http.StatusNotFound || answer.StatusCode == http.StatusGone) {
		d.SetId("")
		return nil
	}
	return diag.FromErr(err)
}

// bar:good
func byCode(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	_, err := meta.(Fleet).GetFerry(d.Id())
	switch status.Code(err) {
	case codes.OK:
		return nil
	case codes.NotFound:
		d.SetId("")
		return nil
	}
	return diag.FromErr(err)
}

// bar:good
func byPattern(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if _, err := meta.(Fleet).GetFerry(d.Id()); err != nil {
		if missing, _ := regexp.MatchString("40[34]", err.Error()); !missing && strings.ToLower(err.Error()) != "not found" {
			return diag.FromErr(err)
		}
		d.SetId("")
	}
	return nil
}

// bar:good
func byIndex(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if _, err := meta.(Fleet).GetFerry(d.Id()); err != nil {
		if strings.Index(err.Error(), "404") >= 0 {
			d.SetId("")
			return nil
		}
		return diag.FromErr(err)
	}
	return nil
}

// bar:good
func retried(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var ferry *Ferry
	err := retry.RetryContext(ctx, time.Minute, func() *retry.RetryError {
		var err error
		if ferry, err = meta.(Fleet).GetFerry(d.Id()); err != nil {
			return retry.RetryableError(err)
		}
		return nil
	})
	if err != nil {
		return diag.FromErr(err)
	}
	if ferry == nil {
		d.SetId("")
	}
	return nil
}

// Delete empties the id whatever it finds on the way.
// bar:good
func deleted(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	fleet := meta.(Fleet)
	if ferry, err := fleet.GetFerry(d.Id()); err == nil {
		log.Printf("scrapping %s", ferry.Name)
	}
	if err := fleet.DeleteFerry(d.Id()); err != nil {
		return diag.FromErr(err)
	}
	d.SetId("")
	return nil
}

// bar:good
func dataSourceFerryRead(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if _, err := meta.(Fleet).GetFerry(d.Get("ferry").(string)); err != nil {
		d.SetId("")
	}
	return nil
}

// bar:good
func anotherID(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if _, err := meta.(Fleet).GetFerry(d.Id()); err != nil {
		d.SetId("unknown")
	}
	return nil
}

// send gives the status as a plain number, and an error for any but 200.
func send(client *http.Client, path string) (int, error) {
	answer, err := client.Get(path)
	if err != nil {
		return 0, err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return answer.StatusCode, fmt.Errorf("%s: %s", path, answer.Status)
	}
	return answer.StatusCode, nil
}

func resend(client *http.Client, path string) (int, error) {
	code, err := send(client, path)
	if err != nil {
		return code, fmt.Errorf("reading the ferry: %w", err)
	}
	return code, nil
}

// bar:good
func byPlainStatus(d *schema.ResourceData, meta any) error {
	code, err := send(meta.(*http.Client), d.Id())
	if code == http.StatusNotFound && err != nil {
		d.SetId("")
		return nil
	}
	return err
}

// bar:good
func byPlainStatusPassedOn(d *schema.ResourceData, meta any) error {
	code, err := resend(meta.(*http.Client), d.Id())
	if err != nil && code == http.StatusNotFound {
		d.SetId("")
		return nil
	}
	return err
}

// bar:bad penalty
func byAnyPlainStatus(d *schema.ResourceData, meta any) error {
	code, err := resend(meta.(*http.Client), d.Id())
	if code >= http.StatusBadRequest {
		d.SetId("")
		return nil
	}
	return err
}

// statusOf leaves every status to its caller.
func statusOf(client *http.Client, path string) (int, error) {
	answer, err := client.Get(path)
	if err != nil {
		return 0, err
	}
	defer answer.Body.Close()
	return answer.StatusCode, nil
}

// bar:bad penalty
func plainStatusNotOK(d *schema.ResourceData, meta any) error {
	code, err := statusOf(meta.(*http.Client), d.Id())
	if err != nil {
		return err
	}
	if code != http.StatusOK {
		d.SetId("")
	}
	return nil
}

// bar:good
func plainStatusNotFound(d *schema.ResourceData, meta any) error {
	code, err := statusOf(meta.(*http.Client), d.Id())
	if err != nil {
		return err
	}
	if code == http.StatusNotFound {
		d.SetId("")
	}
	return nil
}

func poll(fleet Fleet, id string) (*Ferry, *retry.RetryError) {
	ferry, err := fleet.GetFerry(id)
	if err != nil {
		return nil, retry.RetryableError(fmt.Errorf("reading %s: %s", id, err.Error()))
	}
	return ferry, nil
}

// bar:good
func polled(d *schema.ResourceData, meta any) error {
	ferry, failure := poll(meta.(Fleet), d.Id())
	if failure != nil {
		return failure.Err
	}
	if ferry == nil {
		d.SetId("")
	}
	return nil
}

// bar:bad penalty
func withAFreshClient(d *schema.ResourceData, _ any) error {
	client := retryablehttp.NewClient()
	if _, err := client.Get(d.Id()); err != nil {
		d.SetId("")
	}
	return nil
}

func goneOr(d *schema.ResourceData, answer *http.Response, err error) error {
	if err != nil && answer != nil && (answer.StatusCode == http.StatusNotFound || strings.HasSuffix(answer.Header.Get("Reason"), "scrapped")) {
		d.SetId("")
		return nil
	}
	return err
}

// bar:good
func helperReadsTheResponse(d *schema.ResourceData, meta any) error {
	_, answer, err := meta.(Fleet).Fetch(context.TODO(), d.Id())
	return goneOr(d, answer, err)
}

// bar:good
func byAHeader(d *schema.ResourceData, meta any) error {
	_, answer, err := meta.(Fleet).Fetch(context.TODO(), d.Id())
	if err != nil && answer.Header.Get("Reason") == "scrapped" {
		d.SetId("")
		return nil
	}
	return err
}

func goneUnlessNew(d *schema.ResourceData, err error) error {
	if err != nil && !d.IsNewResource() {
		d.SetId("")
		return nil
	}
	return err
}

// bar:bad penalty
func helperSparesOnlyTheNew(d *schema.ResourceData, meta any) error {
	_, err := meta.(Fleet).GetFerry(d.Id())
	return goneUnlessNew(d, err)
}
